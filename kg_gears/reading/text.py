"""Plain text: one source a file."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from kg_gears.reading.decoding import decode
from kg_gears.records import Source
from kg_gears.settings import Settings


@dataclass(frozen=True)
class TextReader:
    settings: Settings

    def read(self, path: Path, name: str) -> Iterator[Source]:
        yield Source(name, decode(path.read_bytes()), uri=str(path), title=path.stem)
