"""Reads lists of first names."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from kg_gears.errors import UsageError
from kg_gears.resources import MODELS

SHIPPED_LISTS = MODELS / "gender" / "names"
# With the shipped lists this gives the paper's 11,000 or so names. Rarer ones are mostly respellings and surnames.
MIN_BIRTHS = 2000
# The share of births from which a name counts for one sex alone.
_MAJORITY = 0.9
_SEXES = {"f": True, "female": True, "she": True, "m": False, "male": False, "he": False}


class Example(NamedTuple):
    """One name as borne by one sex. A name of both sexes is two examples; `counted` ones come from birth counts."""

    name: str
    female: bool
    counted: bool = False


def read_names(paths: Iterable[Path], min_births: int = MIN_BIRTHS) -> list[Example]:
    """The examples in `female.txt`, `male.txt` and CSV files, or in folders of them."""
    examples: list[Example] = []
    for path in paths:
        files = sorted([*path.glob("*male.txt"), *path.glob("*.csv")]) if path.is_dir() else [path]
        if not files:
            raise UsageError(f"{path} holds no female.txt, male.txt or CSV file of names.")
        for file in files:
            examples += _table(file, min_births) if file.suffix.lower() == ".csv" else _plain(file)
    return examples


def _text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise UsageError(f"{path} is not UTF-8 text. Save it as UTF-8 (in a spreadsheet, as CSV UTF-8).") from error


def _plain(path: Path) -> Iterator[Example]:
    stem = path.stem.lower()
    if not stem.endswith("male"):
        raise UsageError(f"{path} does not say whose names it has. Call it female.txt or male.txt, or give a CSV file.")
    names = (line.strip() for line in _text(path).splitlines())
    return (Example(name, stem.endswith("female")) for name in names if name and not name.startswith("#"))


def _table(path: Path, min_births: int) -> Iterator[Example]:
    text = _text(path).lstrip()
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    rows = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter)
    header = [cell.strip().lower() for cell in next(rows, [])]
    if "name" not in header or not ({"female", "male"} <= {*header} or {"sex", "gender"} & {*header}):
        raise UsageError(f"{path}, line 1: the columns must be name,sex or name,female,male; found {header}.")
    for cells in rows:
        row = dict(zip(header, map(str.strip, cells), strict=False))
        try:
            yield from _examples(row, min_births) if any(row.values()) else ()
        except (KeyError, ValueError) as error:
            wanted = "a name and two whole numbers" if "female" in header else "a name and F or M"
            raise UsageError(f"{path}, line {rows.line_num}: expected {wanted}, found {cells}.") from error


def _examples(row: dict[str, str], min_births: int) -> list[Example]:
    if not row["name"]:
        raise ValueError(row)
    if "female" not in row:
        return [Example(row["name"], _SEXES[row.get("sex", row.get("gender", "")).lower()])]
    births = {True: int(row["female"]), False: int(row["male"])}
    total = sum(births.values())
    sexes = [female for female, count in births.items() if count > (1 - _MAJORITY) * total]
    return [Example(row["name"], female, counted=True) for female in sexes] if total >= min_births else []
