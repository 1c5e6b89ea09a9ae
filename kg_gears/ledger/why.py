"""Finds statements and facts by their words, and gathers what each rests on."""

from __future__ import annotations

import json
import re
import sqlite3
import unicodedata
from collections.abc import Iterator

from kg_gears.errors import UsageError
from kg_gears.ledger import loading
from kg_gears.ledger.codec import loads
from kg_gears.ledger.nodes import role_of
from kg_gears.ledger.reports import Dependency, Evidence, Explanation, Passage
from kg_gears.records import Fact, Resolution, Statement

_FACTS = "SELECT facts.*, uri, title, min_confidence FROM facts JOIN sources ON sources.id = source WHERE "
_MATCHING = (
    "facts.id IN (SELECT rowid FROM search WHERE search MATCH :words UNION SELECT id FROM facts WHERE kg_id = :id)"
)


def explain(db: sqlite3.Connection, text: str, limit: int | None) -> tuple[Explanation, ...]:
    # Quoted one by one, so that no word of the user's is read as an operator.
    words = " ".join(f'"{word}"' for word in re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text)))
    if not words:
        raise UsageError(f"{text!r} has no word to look for. Give a name or some words of a fact, such as Ada wrote.")
    asked: dict[str, object] = {"words": words, "id": text.strip().encode(errors="replace").decode()}
    statements = {row[0] for row in db.execute("SELECT kg_id FROM admitted WHERE kg_id = :id", asked)}
    for (supported,) in db.execute(f"SELECT statements FROM facts WHERE {_MATCHING} AND statements != ''", asked):
        statements.update(supported.split())
    surest = "SELECT max(json_extract(share, '$.confidence')) FROM admitted WHERE kg_id = ?"
    ranked = sorted(
        _narrowed(db, statements, text), key=lambda kg_id: (-db.execute(surest, [kg_id]).fetchone()[0], kg_id)
    )
    found = [_statement(db, kg_id) for kg_id in ranked[:limit]]
    asked["limit"] = -1 if limit is None else max(0, limit - len(found))
    others = db.execute(f"{_FACTS} {_MATCHING} AND statements = '' ORDER BY uri, position LIMIT :limit", asked)
    return (*found, *(_fact(db, row) for row in others))


def _narrowed(db: sqlite3.Connection, statements: set[str], text: str) -> set[str]:
    """One fact may support several statements. If the text names a predicate of theirs, the others are not meant."""
    words = set(re.findall(r"\w+", text))
    query = "SELECT json_extract(share, '$.predicate') FROM statements WHERE kg_id = ? LIMIT 1"
    return {kg_id for kg_id in statements if db.execute(query, [kg_id]).fetchone()[0] in words} or statements


def _statement(db: sqlite3.Connection, kg_id: str) -> Explanation:
    share = loading.statement_share(db, kg_id)
    assert share
    places = {
        (source, position)
        for source, record in db.execute("SELECT source, record FROM admitted WHERE kg_id = ?", [kg_id])
        for position in loads(Statement, record).facts
    }
    evidence = sorted(
        (
            _evidence(db, db.execute(f"{_FACTS} source = ? AND position = ?", each).fetchone())
            for each in sorted(places)
        ),
        key=lambda each: (-each.fact.confidence, each.uri),
    )
    subject = loading.entity_name(db, share.subject)
    end = share.value.text if share.value else loading.entity_name(db, share.object)
    return Explanation(
        "statement", kg_id, subject, share.predicate, end, share.confidence, tuple(evidence), share.attributes
    )


def _fact(db: sqlite3.Connection, row: sqlite3.Row) -> Explanation:
    evidence = _evidence(db, row)
    fact = evidence.fact
    end = fact.object.text if fact.object else None
    words = (fact.subject.text, fact.relation.text, end)
    return Explanation("fact", row["kg_id"], *words, fact.confidence, (evidence,), no_edge=_no_edge(fact, row))


def _no_edge(fact: Fact, row: sqlite3.Row) -> str | None:
    if row["related"]:
        return None
    if fact.negated:
        return "it is negated"
    if fact.modality != "asserted":
        return f"it is {fact.modality}, not asserted"
    if fact.confidence < row["min_confidence"]:
        return f"it is under the threshold of {row['min_confidence']:g}"
    if row["held_back"]:
        return f"it is held back by the schema: {row['held_back']}"
    return "no rule maps it, and its subject and object are not two named entities"


def _evidence(db: sqlite3.Connection, row: sqlite3.Row) -> Evidence:
    fact, source = loads(Fact, row["record"]), row["source"]
    dependencies = []
    for role, start in dict.fromkeys((role_of(fact, each), at) for each in fact.arguments for at in each.resolutions):
        links = list(_chain(db, source, start))
        resolution, *via = (loads(Resolution, link["record"]) for link in links)
        passages = json.loads(links[0]["referent_passages"])
        referent_passage = _passage(db, source, passages[0]) if passages else None
        dependencies.append(Dependency(role, resolution, tuple(via), referent_passage))
    return Evidence(fact, row["uri"], row["title"], _passage(db, source, row["passage"]), tuple(dependencies))


def _chain(db: sqlite3.Connection, source: int, start: int | None) -> Iterator[sqlite3.Row]:
    seen = set()
    while start is not None and start not in seen:
        seen.add(start)
        row = db.execute("SELECT * FROM resolutions WHERE source = ? AND start = ?", [source, start]).fetchone()
        yield row
        start = row["via"]


def _passage(db: sqlite3.Connection, source: int, position: int) -> Passage:
    query = "SELECT * FROM passages WHERE source = ? AND position = ?"
    return loading.passage(db.execute(query, [source, position]).fetchone())
