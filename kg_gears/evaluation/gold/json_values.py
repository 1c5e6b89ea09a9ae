"""Takes values out of JSON, checking each."""

from __future__ import annotations

import json
import reprlib
from typing import Any, TypeVar

from kg_gears.evaluation.clusters import Span
from kg_gears.evaluation.gold.lines import Malformed

T = TypeVar("T")

_KINDS = {str: "a string", int: "a whole number", bool: "true or false", list: "a list", dict: "an object"}
_DECODER = json.JSONDecoder(strict=False)


def decoded(text: str, start: int = 0) -> tuple[Any, int]:
    """The value at `start`, and where it ends. Broken syntax is left to the caller, who knows the line."""
    try:
        return _DECODER.raw_decode(text, start)
    except json.JSONDecodeError:
        raise
    except (ValueError, RecursionError):
        raise Malformed("A number is too long, or the nesting too deep, to read. Export the file again.") from None


def checked(value: object, kind: type[T], name: str) -> T:
    if type(value) is not kind:
        raise Malformed(f"Found {reprlib.repr(value)} for {name}. Give {_KINDS[kind]}.")
    if isinstance(value, str) and value.encode(errors="ignore").decode() != value:
        raise Malformed(f"Found half of a surrogate pair in {name}. Complete it or delete it.")
    return value


def field(record: dict[str, Any], key: str, kind: type[T], default: T | None = None) -> T:
    value = default if record.get(key) is None else record[key]
    if value is None:
        raise Malformed(f'"{key}" is missing. Add it, as {_KINDS[kind]}.')
    return checked(value, kind, f'"{key}"')


def each(record: dict[str, Any], key: str, kind: type[T]) -> list[T]:
    return [checked(item, kind, f'an item of "{key}"') for item in field(record, key, list)]


def index(record: dict[str, Any], key: str, size: int) -> int:
    value = field(record, key, int)
    if not 0 <= value < size:
        raise Malformed(f'"{key}" is {value}, but there are {size} to choose from. Count from 0.')
    return value


def span(value: list[Any], size: int) -> Span:
    if [type(part) for part in value] != [int, int] or not 0 <= value[0] < value[1] <= size:
        raise Malformed(f"{reprlib.repr(value)} is no span. Give [start, end], with 0 <= start < end <= {size}.")
    return value[0], value[1]
