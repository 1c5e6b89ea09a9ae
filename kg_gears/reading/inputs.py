"""Hands each of the user's files to its reader."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import replace
from pathlib import Path

from kg_gears.errors import SourceError
from kg_gears.reading.decoding import decode
from kg_gears.reading.files import list_files, real_path
from kg_gears.reading.formats import reader_for
from kg_gears.reading.protocol import Unreadable
from kg_gears.records import Source
from kg_gears.settings import Settings

Listener = Callable[[Source, int], None]
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def read_inputs(inputs: Iterable[str | Path], settings: Settings | None = None) -> Iterator[Source | Unreadable]:
    """The sources in files, folders and `-` (standard input), in order. A file reached twice is read once.

    Bad input never raises: it is yielded as `Unreadable`, and the rest is still read.
    """
    settings = settings or Settings()
    files = list(list_files(inputs))
    size = sum(_size(file) for file in files if isinstance(file, Path))
    for file in files:
        if isinstance(file, Unreadable):
            yield file
            continue
        for item in read_file(file, settings) if isinstance(file, Path) else [read_stdin(settings)]:
            if isinstance(item, Source) and (listener := _listener.get()):
                listener(item, size)
            yield item


@contextmanager
def watching(listener: Listener) -> Iterator[None]:
    """Within this block, `listener` hears each source as it is read, with the size in bytes of all the files."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def _size(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_size
    return 0


def read_stdin(settings: Settings) -> Source | Unreadable:
    try:
        source = Source("stdin", decode(sys.stdin.buffer.read() if sys.stdin else b""))
    except (SourceError, OSError) as error:
        return Unreadable.because("stdin", error)
    return replace(source, uri=f"stdin:{source.digest}")


def read_file(path: Path, settings: Settings) -> Iterator[Source | Unreadable]:
    real = real_path(path)
    try:
        f"{path}{real}".encode()
    except UnicodeEncodeError:
        yield Unreadable(os.fsencode(real).decode(errors="backslashreplace"), "Its name is not UTF-8. Rename it.")
        return
    try:
        path.stat()  # A missing file is called missing, whatever its suffix.
        # The pipe behind a shell's `<(…)` has no real path that can be opened.
        yield from reader_for(path, settings).read(real if real.exists() else path, str(path))
    except (SourceError, OSError) as error:
        yield Unreadable.because(str(real), error)
