"""A zip file, such as a DOCX or an EPUB, unpacked within the limit and never onto the disk."""

from __future__ import annotations

import copy
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from kg_gears.errors import SourceError
from kg_gears.reading.limits import MB, check_unpacked_size
from kg_gears.settings import Settings


class Archive:
    def __init__(self, file: ZipFile, settings: Settings) -> None:
        self._file, self._settings = file, settings
        self._members = {member.filename.replace("\\", "/").lower(): member for member in file.infolist()}
        check_unpacked_size(sum(member.file_size for member in file.infolist()), settings)

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._members

    def read(self, name: str) -> bytes:
        if name not in self:
            raise BadZipFile(f"it has no part called {name}")
        member = copy.copy(self._members[name.lower()])
        if member.flag_bits & 1:
            raise SourceError("It is encrypted. Open it with its password, and save a copy without.")
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            # Python unpacks the other methods in one go, however much comes out.
            raise BadZipFile("it is packed by a method that the format does not allow")
        # The stated size may be false, so all that comes out is counted, and no more than was stated is kept.
        stated, member.file_size = member.file_size, (self._settings.max_unpacked_size + 2) * MB
        blocks, size = [], 0
        with self._file.open(member) as stream:
            while block := stream.read(MB):
                check_unpacked_size(size := size + len(block), self._settings)
                if size <= stated:
                    blocks.append(block)
        if size != stated:
            raise BadZipFile(f"{name} is not of its stated size")
        return b"".join(blocks)


@contextmanager
def open_archive(path: Path, kind: str, settings: Settings) -> Iterator[Archive]:
    try:
        with ZipFile(path) as file:
            yield Archive(file, settings)
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError) as error:
        raise SourceError(f"It is damaged, or no {kind} file ({error}). Download or save it again.") from None
