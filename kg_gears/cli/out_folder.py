"""Names and writes the files of `resolve --out`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import chain, count
from pathlib import Path

from kg_gears.errors import UsageError
from kg_gears.reading.files import real_path
from kg_gears.records import Source


class OutFolder:
    """One file a source, named after it. No input is overwritten, and no two sources share a file."""

    def __init__(self, folder: Path, inputs: Sequence[str]) -> None:
        real = real_path(folder)
        for given in inputs:
            path = real_path(given)
            if given != "-" and (real.is_relative_to(path) or real == path.parent):
                raise UsageError(f"--out {folder} would mix the results with the input {given}. Choose another folder.")
        if folder.is_file():
            raise UsageError(f"--out {folder} is a file. Choose another folder.")
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._taken: set[str] = set()

    def write(self, source: Source, content: str, suffix: str) -> Path:
        # An id may hold anything, slashes too. Fifty characters are under 255 bytes in any script.
        stem = re.sub(r"[^\w .+-]", "_", source.title or source.id).strip(". ")[:50] or "source"
        names = chain([stem + suffix], (f"{stem}-{number}{suffix}" for number in count(2)))
        name = next(name for name in names if name.casefold() not in self._taken)
        self._taken.add(name.casefold())
        (self._folder / name).write_text(content, encoding="utf-8", newline="")
        return self._folder / name
