"""The types of value that a mapping can ask for, besides plain text."""

from __future__ import annotations

from collections.abc import Callable

from kg_gears.mapping.dates import read_date
from kg_gears.mapping.quantities import read_number, read_unit
from kg_gears.records import Term

# Each takes the source's text, the start of a phrase and the start of its head word.
READERS: dict[str, Callable[[str, int, int], Term | None]] = {
    "date": read_date,
    "number": read_number,
    "unit": read_unit,
}
