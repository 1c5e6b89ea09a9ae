"""Plain text: one source a file."""

from collections.abc import Iterator
from pathlib import Path

from kg_gears.reading.decoding import decode
from kg_gears.records import Source


class TextReader:
    def read(self, path: Path, name: str) -> Iterator[Source]:
        yield Source(name, decode(path.read_bytes()), uri=str(path), title=path.stem)
