"""One source's rows as they are fetched. Decoding them takes far longer, so a worker can do that."""

from __future__ import annotations

import json
import sqlite3
import zlib
from dataclasses import dataclass, replace

from kg_gears.ledger.codec import loads, unpack
from kg_gears.records import Analysis, Entity, Fact, Findings, Resolution, Source, Statement


@dataclass(frozen=True, slots=True)
class Stored:
    source: str
    analysis: bytes
    resolved_text: bytes
    resolutions: list[str]
    facts: list[str]
    entities: list[str]
    statements: list[str]
    referents: dict[int, str]
    corrections: tuple[str, ...]

    @staticmethod
    def fetch(db: sqlite3.Connection, uri: str) -> Stored:
        number, source, analysis, resolved_text = db.execute(
            "SELECT id, record, analysis, resolved_text FROM sources JOIN analyses ON source = id WHERE uri = ?", [uri]
        ).fetchone()

        def records(table: str, order: str = "position") -> list[str]:
            return [
                row[0] for row in db.execute(f"SELECT record FROM {table} WHERE source = ? ORDER BY {order}", [number])
            ]

        referents = db.execute(
            "SELECT start, entities FROM resolutions WHERE source = ? AND entities NOT NULL", [number]
        )
        return Stored(
            source,
            analysis,
            resolved_text,
            records("resolutions", "start"),
            records("facts"),
            records("entities"),
            records("statements"),
            {row[0]: row[1] for row in referents},
            tuple(row[0] for row in db.execute("SELECT correction FROM applied WHERE source = ? ORDER BY 1", [number])),
        )

    def findings(self, analysis: Analysis | None = None) -> Findings:
        """A caller that has the `analysis` already saves most of the time."""
        analysis = analysis or unpack(self.analysis)
        return Findings(
            replace(loads(Source, self.source), text=analysis.text),
            analysis,
            tuple(loads(Resolution, record) for record in self.resolutions),
            zlib.decompress(self.resolved_text).decode(),
            tuple(loads(Fact, record) for record in self.facts),
            tuple(loads(Entity, record) for record in self.entities),
            tuple(loads(Statement, record) for record in self.statements),
            {start: tuple(json.loads(entities)) for start, entities in self.referents.items()},
            self.corrections,
        )
