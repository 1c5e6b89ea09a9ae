"""Rows back into records."""

from __future__ import annotations

import json
import sqlite3
import zlib
from dataclasses import replace
from typing import TypeVar

from kg_gears.ledger.codec import loads, unpack
from kg_gears.ledger.reports import Passage
from kg_gears.ledger.shares import EntityShare, StatementShare
from kg_gears.ledger.writing import ALL
from kg_gears.records import Entity, Fact, Findings, Resolution, Source, Statement

T = TypeVar("T")


def findings(db: sqlite3.Connection, uri: str) -> Findings:
    number, record, packed, resolved_text = db.execute(
        "SELECT id, record, analysis, resolved_text FROM sources JOIN analyses ON source = id WHERE uri = ?", [uri]
    ).fetchone()

    def records(kind: type[T], table: str, order: str = "position") -> tuple[T, ...]:
        rows = db.execute(f"SELECT record FROM {table} WHERE source = ? ORDER BY {order}", [number])
        return tuple(loads(kind, row[0]) for row in rows)

    analysis = unpack(packed)
    referents = db.execute("SELECT start, entities FROM resolutions WHERE source = ? AND entities NOT NULL", [number])
    return Findings(
        replace(loads(Source, record), text=analysis.text),
        analysis,
        records(Resolution, "resolutions", "start"),
        zlib.decompress(resolved_text).decode(),
        records(Fact, "facts"),
        records(Entity, "entities"),
        records(Statement, "statements"),
        {start: tuple(json.loads(entities)) for start, entities in referents},
    )


def passage(row: sqlite3.Row) -> Passage:
    start, text = row["start"], row["text"]
    return Passage(row["position"], start, start + len(text), text, row["resolved_text"] or text)


def entity_share(db: sqlite3.Connection, kg_id: str, detail: int = ALL) -> EntityShare | None:
    """What all the sources say of an entity, if any of them needs it at this level of detail."""
    rows = db.execute("SELECT detail, record FROM entities WHERE kg_id = ?", [kg_id]).fetchall()
    if all(row["detail"] > detail for row in rows):
        return None
    return EntityShare.merge([EntityShare.of(loads(Entity, row["record"])) for row in rows])


def statement_share(db: sqlite3.Connection, kg_id: str) -> StatementShare | None:
    rows = db.execute("SELECT share FROM statements WHERE kg_id = ?", [kg_id]).fetchall()
    return StatementShare.merge([loads(StatementShare, row[0]) for row in rows]) if rows else None
