"""Checks statements against the schema again, with what all the sources say.

The mapping stage sees one source, but a class is voted on, and a mandatory attribute may come from any of them.
"""

from __future__ import annotations

import sqlite3
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import groupby

from kg_gears.ledger import loading
from kg_gears.ledger.codec import loads
from kg_gears.ledger.reports import HeldBack
from kg_gears.ledger.shares import StatementShare
from kg_gears.ledger.store import Ledger
from kg_gears.mapping.graphbrain import Domain, entity_fault, statement_fault

_EXAMPLES = """SELECT held_back, count(DISTINCT kg_id) AS size, min(share) FROM statements WHERE held_back NOT NULL
GROUP BY held_back ORDER BY size DESC, held_back"""


def unsettled(ledger: Ledger) -> dict[str, dict[int, str | None]]:
    """By source and position, the statements whose verdict is not the whole ledger's, with the one that is."""
    found: dict[str, dict[int, str | None]] = defaultdict(dict)
    with ledger.reading() as db:
        if domain := ledger.domain():
            faults = _faults(db, domain)
            query = "SELECT uri, position, statements.kg_id, held_back FROM statements JOIN sources ON id = source"
            for uri, position, kg_id, held_back in db.execute(query):
                if held_back != faults[kg_id]:
                    found[uri][position] = faults[kg_id]
    return found


def settle(ledger: Ledger) -> None:
    for uri, verdicts in sorted(unsettled(ledger).items()):
        findings, entry = ledger.findings(uri), ledger.entry(uri)
        assert entry
        statements = (replace(it, held_back=verdicts.get(n, it.held_back)) for n, it in enumerate(findings.statements))
        ledger.put(replace(findings, statements=tuple(statements)), entry.fingerprints, entry.min_confidence)


def held_back(db: sqlite3.Connection) -> tuple[HeldBack, ...]:
    """Each reason, commonest first."""
    found = []
    for reason, count, text in db.execute(_EXAMPLES).fetchall():
        share = loads(StatementShare, text)
        end = share.value.text if share.value else loading.entity_name(db, share.object)
        found.append(HeldBack(reason, count, f"{share.predicate}({loading.entity_name(db, share.subject)}, {end})"))
    return tuple(found)


def _faults(db: sqlite3.Connection, domain: Domain) -> dict[str, str | None]:
    class_of = cache(lambda kg_id: loading.entity_class(db, kg_id, domain))
    rows = groupby(db.execute("SELECT kg_id, share FROM statements ORDER BY kg_id"), key=lambda row: str(row[0]))
    shares = {kg_id: StatementShare.merge([loads(StatementShare, row[1]) for row in group]) for kg_id, group in rows}
    faults = {
        kg_id: statement_fault(
            domain, it.predicate, class_of(it.subject), it.value or class_of(it.object), it.attributes
        )
        for kg_id, it in shares.items()
    }
    # Holding one statement back can take a mandatory attribute from the end of another.
    while True:
        passing = {kg_id: share for kg_id, share in shares.items() if not faults[kg_id]}
        stated = defaultdict(set)
        for share in passing.values():
            stated[share.subject].add(share.predicate)
        lacking = {
            kg_id: fault
            for kg_id, share in passing.items()
            for end in (share.object, share.subject)
            if end and (fault := entity_fault(domain, class_of(end), stated[end]))
        }
        if not lacking:
            return faults
        faults |= lacking
