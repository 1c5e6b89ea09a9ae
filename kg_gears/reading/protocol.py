"""What the reader of a file format must offer."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from kg_gears.records import Source


@dataclass(frozen=True, slots=True)
class Unreadable:
    """An input, or a part of one, that gave no source. `reason` names the cause and the fix."""

    uri: str
    reason: str


class Reader(Protocol):
    """Built with no arguments, and found by the suffix of its files."""

    def read(self, path: Path, name: str) -> Iterator[Source | Unreadable]:
        """The sources in the file at the real path `path`, which the user calls `name`.

        A source's `uri` is `path`, plus `#id` where the file holds several. A bad part is yielded as `Unreadable`,
        so that the others are kept; a file that is bad as a whole raises `SourceError` or `OSError`.
        """
