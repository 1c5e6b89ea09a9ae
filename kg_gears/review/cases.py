"""One anaphor, set out to be judged: its passage, its verdict and the other candidates."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from itertools import groupby

from kg_gears.errors import UsageError
from kg_gears.ledger.codec import loads
from kg_gears.records import USER, Resolution
from kg_gears.review.candidates import candidates
from kg_gears.review.texts import Json, Mark, one_line, paragraphs, runs, text_of

_ROW = "SELECT resolutions.*, uri, title FROM resolutions JOIN sources ON id = source WHERE resolutions.kg_id = ?"
_SENTENCE_AT = "SELECT max(position) FROM passages WHERE source = ? AND start <= ?"
_SENTENCE = "SELECT start, text, page, section FROM passages WHERE source = ? AND position = ?"


def anaphor(db: sqlite3.Connection, kg_id: str) -> tuple[sqlite3.Row, Resolution]:
    if not (row := db.execute(_ROW, [kg_id]).fetchone()):
        raise UsageError("That pronoun is not in the ledger. Its source may have changed.")
    return row, loads(Resolution, row["record"])


def verdict(kg_id: str, resolution: Resolution) -> Json:
    return {
        "id": kg_id,
        "text": one_line(resolution.anaphor.text),
        "start": resolution.anaphor.start,
        "status": resolution.status,
        "verdict": resolution.verdict,
        "confidence": resolution.confidence,
        "correction": resolution.correction if resolution.resolver == USER else None,
    }


def case(db: sqlite3.Connection, kg_id: str, reach: int) -> Json:
    """It shows `reach` sentences before the anaphor's and a third as many after, and those of the candidates."""
    row, resolution = anaphor(db, kg_id)
    source, position, rivals = row["source"], row["passage"], candidates(db, row, resolution)
    marks = [Mark(resolution.anaphor.start, resolution.anaphor.end, "anaphor")]
    marks += [Mark(it.start, it.end, "referent") for it in resolution.referents]
    marks += [Mark(it.mention.start, it.mention.end, str(number)) for number, it in enumerate(rivals, 1)]
    last = db.execute("SELECT max(position) FROM passages WHERE source = ?", [source]).fetchone()[0]
    shown = set(range(max(0, position - reach), min(last, position + reach // 3) + 1))
    shown |= {db.execute(_SENTENCE_AT, [source, it.start]).fetchone()[0] for it in marks}
    _, _, page, section = db.execute(_SENTENCE, [source, position]).fetchone()
    return verdict(kg_id, resolution) | {
        "place": {"uri": row["uri"], "title": row["title"], "page": page, "section": section, "index": position},
        "rule": resolution.rule,
        "by_rules": resolution.by_rules,
        "machine": resolution.machine.verdict if resolution.machine and resolution.corrected else None,
        "candidates": [
            {"text": one_line(it.mention.text), "span": [it.mention.start, it.mention.end]}
            | {"reason": it.reason, "probability": it.probability}
            for it in rivals
        ],
        "excerpts": list(_excerpts(db, source, shown, marks)),
        "whole": len(shown) > last,
    }


def _excerpts(db: sqlite3.Connection, source: int, shown: set[int], marks: list[Mark]) -> Iterator[list[list[Json]]]:
    """The paragraphs of each unbroken stretch of sentences."""
    text = text_of(db, source)
    for _, stretch in groupby(enumerate(sorted(shown)), key=lambda pair: pair[1] - pair[0]):
        positions = [position for _, position in stretch]
        first, last = (db.execute(_SENTENCE, [source, positions[at]]).fetchone() for at in (0, -1))
        spans = paragraphs(text, first["start"], last["start"] + len(last["text"]))
        yield [runs(text[start:end], start, marks) for start, end in spans]
