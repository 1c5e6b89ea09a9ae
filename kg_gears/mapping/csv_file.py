"""A table that a curator saved from a spreadsheet, read so that every mistake can be given its file and line."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from kg_gears.errors import MappingError, SourceError
from kg_gears.reading.decoding import decode

_DELIMITERS = ",;\t"
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


@dataclass(frozen=True, slots=True)
class Row:
    """`cells` has every known column, with its white space and quotes tidied as the parser's are."""

    path: Path
    line: int
    cells: dict[str, str]

    def mistake(self, message: str) -> MappingError:
        return MappingError(f"{self.path}, line {self.line}: {message}")


def read_rows(path: Path, required: Sequence[str], optional: Sequence[str]) -> Iterator[Row]:
    """The rows below the header, which is the first line that names the required columns. Others are ignored."""
    records = _records(path, text := _text(path), _delimiter(path, text, required))
    headers = ((line, _names(cells)) for line, cells in records if set(required) <= set(_names(cells)))
    if not (found := next(headers, None)):
        raise _no_header(path, required)
    start, header = found
    known = [*required, *optional]
    if twice := [name for name in known if header.count(name) > 1]:
        raise Row(path, start, {}).mistake(f"two columns are called {twice[0]!r}. Remove or rename one.")
    width = max(i for i, name in enumerate(header) if name) + 1
    for line, cells in records:
        given = dict(zip(header, map(_tidy, cells), strict=False))
        row = Row(path, line, {name: given.get(name, "") for name in known})
        if any(cell.strip() for cell in cells[width:]):
            raise row.mistake("this row has more cells than the header. Put a name that has a comma in double quotes.")
        if any(row.cells.values()) and _names(cells) != header:
            yield row


def _text(path: Path) -> str:
    try:
        return decode(path.read_bytes(), may_be_empty=True)
    except OSError as error:
        raise MappingError(f"{path} cannot be read: {error.strerror}. Check the path and its permissions.") from error
    except SourceError as error:
        raise MappingError(f"{path}, line 1: this is not a text file. Save it as CSV, in UTF-8.") from error


def _delimiter(path: Path, text: str, required: Sequence[str]) -> str:
    for line in text.splitlines():
        for delimiter in _DELIMITERS:
            if set(required) <= set(_names([cell.strip(' "') for cell in line.split(delimiter)])):
                return delimiter
    raise _no_header(path, required)


def _no_header(path: Path, required: Sequence[str]) -> MappingError:
    return MappingError(f"{path}, line 1: no line names the columns. Start the file with: {','.join(required)}")


def _records(path: Path, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise MappingError(
            f"{path}, line {line}: this is not valid CSV: {error}. Close each quote, and double those inside a cell."
        ) from error


def _tidy(cell: str) -> str:
    """An apostrophe before a sign only keeps a spreadsheet from reading the cell as a formula."""
    return re.sub(r"^'(?=[=+@-])", "", " ".join(cell.translate(_STRAIGHT).split()))


def _names(cells: Sequence[str]) -> list[str]:
    return [cell.strip().lower() for cell in cells]
