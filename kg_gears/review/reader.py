"""The list of sources, and one part of a source with its anaphors and its facts."""

from __future__ import annotations

import sqlite3
from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby, pairwise

from kg_gears.errors import UsageError
from kg_gears.ledger.codec import loads
from kg_gears.records import Resolution
from kg_gears.review import cases, claims
from kg_gears.review.texts import BREAK, Json, Mark, one_line, paragraphs, runs, text_of

LISTED = 50
# A part ends with a section after the first of these many sentences, a paragraph after the next, and at the last.
_SHORT, _USUAL, _LONG = 20, 50, 100
_FITTING = "FROM sources WHERE instr(lower(uri || ' ' || coalesce(title, '')), lower(:words))"
_SOURCES = f"""SELECT uri, title, words, (SELECT count(*) FROM resolutions WHERE source = it.id) AS anaphors,
    (SELECT count(*) FROM facts WHERE source = it.id) AS facts,
    (SELECT count(DISTINCT kg_id) FROM admitted WHERE source = it.id) AS statements
FROM (SELECT * {_FITTING} ORDER BY uri LIMIT {LISTED} OFFSET :skip) AS it"""
_SENTENCES = "SELECT start, start + length(text) AS end, page, section FROM passages WHERE source = ? ORDER BY position"
_ANAPHORS = "SELECT kg_id, record FROM resolutions WHERE source = ? AND start >= ? AND start < ? ORDER BY start"
_FACTS = """SELECT facts.*, min_confidence FROM facts JOIN sources ON sources.id = source
WHERE source = ? AND passage >= ? AND passage < ? ORDER BY passage, position"""


def sources(db: sqlite3.Connection, words: str, skip: int) -> Json:
    asked = {"words": words.strip(), "skip": skip}
    total = db.execute(f"SELECT count(*) {_FITTING}", asked).fetchone()[0]
    return {"total": total, "step": LISTED, "sources": [dict(row) for row in db.execute(_SOURCES, asked)]}


def part(db: sqlite3.Connection, uri: str, at: int) -> Json:
    """The part that has the offset `at`."""
    if not (row := db.execute("SELECT id, title, min_confidence FROM sources WHERE uri = ?", [uri]).fetchone()):
        raise UsageError(f"The ledger has no source {uri!r}.")
    source, text = row["id"], text_of(db, row["id"])
    sentences = db.execute(_SENTENCES, [source]).fetchall()
    firsts = [*_firsts(text, sentences), len(sentences)]
    starts = [0, *(sentences[first]["start"] for first in firsts[1:-1]), len(text)]
    number = min(bisect_right(starts, at), len(starts) - 1) - 1
    start, end = starts[number : number + 2]
    anaphors = {kg_id: loads(Resolution, record) for kg_id, record in db.execute(_ANAPHORS, [source, start, end])}
    marks = [Mark(it.anaphor.start, it.anaphor.end, kg_id) for kg_id, it in anaphors.items()]
    marks += [Mark(end.start, end.end, f"of-{kg_id}") for kg_id, it in anaphors.items() for end in it.referents]
    facts = claims.facts(db, db.execute(_FACTS, [source, *firsts[number : number + 2]]))
    return {
        "uri": uri,
        "title": row["title"],
        "threshold": row["min_confidence"],
        "parts": starts[:-1],
        "number": number,
        "sections": _openings(sentences, "section"),
        "pages": _openings(sentences, "page"),
        "anaphors": {kg_id: cases.verdict(kg_id, it) for kg_id, it in anaphors.items()},
        "paragraphs": [
            {"start": first, "end": stop, "runs": runs(text[first:stop], first, marks)}
            | {"facts": [fact for fact in facts if first <= fact["at"] < stop]}
            for first, stop in paragraphs(text, start, end)
        ],
    }


def _firsts(text: str, sentences: list[sqlite3.Row]) -> Iterator[int]:
    """The sentences that open the parts."""
    yield (first := 0)
    for position, (before, sentence) in enumerate(pairwise(sentences), 1):
        opens = BREAK.search(text, before["end"], sentence["start"])
        if position - first >= (_SHORT if before["section"] != sentence["section"] else _USUAL if opens else _LONG):
            yield (first := position)


def _openings(sentences: list[sqlite3.Row], place: str) -> list[Json]:
    groups = groupby(sentences, key=lambda it: it[place])
    return [{"name": one_line(str(name)), "start": next(group)["start"]} for name, group in groups if name]
