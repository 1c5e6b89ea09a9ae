"""Expands the user's inputs into files, and hands each to its reader."""

from __future__ import annotations

import logging
import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from kg_gears.errors import SourceError
from kg_gears.reading.decoding import decode
from kg_gears.reading.formats import reader_for, readers, suffix
from kg_gears.reading.protocol import Unreadable
from kg_gears.records import Source

log = logging.getLogger(__name__)


def read_inputs(inputs: Iterable[str | Path]) -> Iterator[Source | Unreadable]:
    """The sources in files, folders and `-` (standard input), in order. A file reached twice is read once.

    Bad input never raises: it is yielded as `Unreadable`, and the rest is still read.
    """
    seen: set[Path] = set()
    for given in dict.fromkeys(inputs):
        if given == "-":
            yield _read_stdin()
        elif given == "":
            # An unset shell variable, which `Path` would take for the working folder.
            yield Unreadable('""', "The name is empty. Give a file, a folder or -.")
        else:
            for found in _files(Path(given)):
                if isinstance(found, Unreadable):
                    yield found
                elif (real := _real(found)) not in seen:
                    seen.add(real)
                    yield from _read_file(found, real)


def _read_stdin() -> Source | Unreadable:
    try:
        source = Source("stdin", decode(sys.stdin.buffer.read() if sys.stdin else b""))
    except (SourceError, OSError) as error:
        return Unreadable("stdin", _reason(error))
    return replace(source, uri=f"stdin:{source.digest}")


def _read_file(path: Path, real: Path) -> Iterator[Source | Unreadable]:
    try:
        os.fspath(real / path).encode()
    except UnicodeEncodeError:
        yield Unreadable(os.fsencode(path).decode(errors="backslashreplace"), "Its name is not UTF-8. Rename it.")
        return
    try:
        # The path as given, since the real path of a shell's `<(…)` cannot be opened.
        path.stat()
        yield from reader_for(path).read(real if real.exists() else path, str(path))
    except (SourceError, OSError) as error:
        yield Unreadable(str(real), _reason(error))


def _files(given: Path) -> Iterator[Path | Unreadable]:
    """`given` itself, or if it is a folder, the files below it that have a reader, less the hidden ones."""
    if not os.path.isdir(given):  # noqa: PTH112 (`Path.is_dir` raises where permission is lacking)
        yield given
        return
    errors: list[OSError] = []
    files: list[Path] = []
    for folder, folders, names in os.walk(given, onerror=errors.append):
        folders[:] = [name for name in folders if not name.startswith(".")]
        # "~$" marks the lock file beside a document that is open in Word.
        files += [Path(folder, name) for name in names if not name.startswith((".", "~$"))]
    yield from (Unreadable(str(_real(Path(error.filename))), _reason(error)) for error in errors)
    readable = sorted(path for path in files if suffix(path) in readers())
    if skipped := Counter(path.suffix.lower() or "no suffix" for path in files if suffix(path) not in readers()):
        counts = ", ".join(f"{kind} ({count})" for kind, count in sorted(skipped.items()))
        log.warning("%s: skipped the files that have no reader: %s. Name a plain text file to read it.", given, counts)
    if not readable and not errors:
        kinds = ", ".join(f".{kind}" for kind in sorted(readers()))
        yield Unreadable(str(_real(given)), f"The folder has no files to read. Add some that end in {kinds}.")
    yield from readable


def _real(path: Path) -> Path:
    # Unlike `Path.resolve`, this leaves a loop of links for `open` to report.
    return Path(os.path.realpath(path))


def _reason(error: SourceError | OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return "There is no such file or folder. Check the name."
    if isinstance(error, PermissionError):
        return "Permission to read it is denied. Change its permissions, or leave it out."
    return f"It cannot be read: {error.strerror or error}." if isinstance(error, OSError) else str(error)
