"""An entity's edges, so many at a time."""

from __future__ import annotations

import sqlite3
from collections import Counter
from typing import NamedTuple

from kg_gears.errors import UsageError
from kg_gears.ledger import loading
from kg_gears.ledger.rows import ALL
from kg_gears.review.texts import Json

DRAWN = 16
RELATED = "RELATED"
_STATEMENTS = f"""SELECT kg_id, subject, {loading.PREDICATE}, {loading.OBJECT}, json_extract(share, '$.value.text'),
    max(json_extract(share, '$.confidence'))
FROM admitted WHERE subject = ?1 OR {loading.OBJECT} = ?1 GROUP BY kg_id"""
_END = "(SELECT kg_id FROM entities WHERE source = facts.source AND key = json_extract(facts.record, '$.{}.entity'))"
_RELATED = f"""SELECT group_concat(kg_id, ' '), subject, relation, object, NULL, max(confidence) FROM (
    SELECT facts.kg_id, {_END.format("subject")} AS subject, {_END.format("object")} AS object,
        json_extract(facts.record, '$.relation.text') AS relation, json_extract(facts.record, '$.confidence') confidence
    FROM entities AS own CROSS JOIN facts USING (source) WHERE own.kg_id = ? AND related AND own.key IN (
        json_extract(facts.record, '$.subject.entity'), json_extract(facts.record, '$.object.entity')))
GROUP BY subject, relation, object"""


class _Edge(NamedTuple):
    """`kind` is a predicate or RELATED. Facts with the same ends and words are drawn as one edge, with all `ids`."""

    kind: str
    ids: str
    subject: str
    label: str
    object: str | None
    value: str | None
    confidence: float


def entity(db: sqlite3.Connection, kg_id: str) -> Json:
    if not (share := loading.entity_share(db, kg_id, ALL, None)):
        raise UsageError("That entity is not in the ledger. A correction or an ingest may have removed it.")
    sources = sum(vote.sources for vote in share.votes)
    return {
        "id": kg_id,
        "name": share.name,
        "class": share.class_name,
        "aliases": share.other_names,
        "sources": sources,
    }


def neighbourhood(db: sqlite3.Connection, kg_id: str, kind: str, skip: int) -> Json:
    """With a `kind`, only those edges."""
    centre = entity(db, kg_id)
    edges = [_Edge(row[2], *row) for row in db.execute(_STATEMENTS, [kg_id])]
    edges += [_Edge(RELATED, *row) for row in db.execute(_RELATED, [kg_id])]
    chosen = _varied([edge for edge in edges if kind in ("", edge.kind)])
    drawn = chosen[skip : skip + DRAWN]
    ends = {end for edge in drawn for end in (edge.subject, edge.object) if end} - {kg_id}
    return {
        "entity": centre,
        "kinds": Counter(edge.kind for edge in edges).most_common(),
        "total": len(chosen),
        "step": DRAWN,
        "nodes": {kg_id: centre} | {end: entity(db, end) for end in ends},
        "edges": [edge._asdict() | {"ids": edge.ids.split()} for edge in drawn],
    }


def _varied(edges: list[_Edge]) -> list[_Edge]:
    """The surest of each kind in turn, so that a hub's commonest kind does not hide the others."""
    seen: Counter[str] = Counter()
    turns = []
    for edge in sorted(edges, key=lambda it: (-it.confidence, it.kind, it.ids)):
        seen[edge.kind] += 1
        turns.append((seen[edge.kind], edge.kind == RELATED, edge.kind, edge))
    return [edge for *_, edge in sorted(turns)]
