"""Finds the reader for a file, among the project's own and those that other packages offer as entry points."""

from __future__ import annotations

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from kg_gears.errors import SourceError
from kg_gears.reading.protocol import Reader

GROUP = "kg_gears.readers"
_BUILT_IN = {
    "txt": "kg_gears.reading.text:TextReader",
    "text": "kg_gears.reading.text:TextReader",
    "jsonl": "kg_gears.reading.jsonl:JsonLinesReader",
    "ndjson": "kg_gears.reading.jsonl:JsonLinesReader",
}
# Read as plain text, these would give facts about their markup.
_NOT_PLAIN = frozenset(
    {"csv", "doc", "docx", "epub", "htm", "html", "json", "nxml", "odt", "pdf", "rtf", "tsv", "xhtml", "xlsx", "xml"}
)


@cache
def readers() -> dict[str, EntryPoint]:
    """Every reader, by its suffix without the dot."""
    offered = {entry.name.lower(): entry for entry in entry_points(group=GROUP)}
    return offered | {suffix: EntryPoint(suffix, value, GROUP) for suffix, value in _BUILT_IN.items()}


def suffix(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")


def reader_for(path: Path) -> Reader:
    """The reader for the file's suffix. A suffix that says nothing, as in `notes.1843`, means plain text."""
    kind = suffix(path)
    if kind in _NOT_PLAIN and kind not in readers():
        raise SourceError(f"There is no reader for .{kind} files. Save it as plain text (.txt) or JSON Lines (.jsonl).")
    reader: Reader = readers().get(kind, readers()["txt"]).load()()
    return reader
