"""Finds the reader for a file, among the project's own and those that other packages offer as entry points."""

from __future__ import annotations

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from kg_gears import fingerprints
from kg_gears.errors import SourceError
from kg_gears.reading.protocol import Reader
from kg_gears.resources import PACKAGE
from kg_gears.settings import Settings

GROUP = "kg_gears.readers"
_BUILT_IN = {
    "txt": "kg_gears.reading.text:TextReader",
    "text": "kg_gears.reading.text:TextReader",
    "jsonl": "kg_gears.reading.jsonl:JsonLinesReader",
    "ndjson": "kg_gears.reading.jsonl:JsonLinesReader",
    "pdf": "kg_gears.reading.pdf:PdfReader",
}
# Read as plain text, these would give facts about their markup.
_NOT_PLAIN = frozenset(
    {"csv", "doc", "docx", "epub", "htm", "html", "json", "nxml", "odt", "rtf", "tsv", "xhtml", "xlsx", "xml"}
)


@cache
def readers() -> dict[str, EntryPoint]:
    """Every reader, by its suffix without the dot."""
    offered = {entry.name.lower(): entry for entry in entry_points(group=GROUP)}
    return offered | {suffix: EntryPoint(suffix, value, GROUP) for suffix, value in _BUILT_IN.items()}


def suffix(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")


def reader_for(path: Path, settings: Settings) -> Reader:
    """The reader for the file's suffix. A suffix that says nothing, as in `notes.1843`, means plain text."""
    kind = suffix(path)
    if kind in _NOT_PLAIN and kind not in readers():
        raise SourceError(f"There is no reader for .{kind} files. Save it as plain text (.txt) or JSON Lines (.jsonl).")
    reader: Reader = readers().get(kind, readers()["txt"]).load()(settings)
    return reader


def fingerprint(path: Path, settings: Settings) -> str:
    """A digest of the code and the settings that shape the file's sources. Limits only refuse, so they do not count."""
    entry = readers().get(suffix(path), readers()["txt"])
    columns = (settings.text_column, settings.id_column) if suffix(path) in ("csv", "tsv") else ()
    return _fingerprint(suffix(path), entry.value, columns)


@cache
def _fingerprint(kind: str, target: str, columns: tuple[str | None, ...]) -> str:
    def module(value: str) -> str:
        return value.partition(":")[0].removeprefix("kg_gears.reading.")

    # A reader's code is all of this package but the other readers; another package's is known by its release.
    others = {module(value) for value in _BUILT_IN.values()} - {module(target)}
    parts = [path for path in sorted((PACKAGE / "reading").iterdir()) if path.stem not in others]
    code = fingerprints.rules(*(f"reading/{path.name}" for path in parts if path.suffix == ".py" or path.is_dir()))
    package = readers()[kind].dist if kind in readers() else None
    return fingerprints.fingerprint(target, code, package.version if package else None, columns)
