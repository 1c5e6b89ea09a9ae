"""Ranks the resolutions by how likely each is to be wrong, times how much rests on it."""

from __future__ import annotations

import json
import sqlite3
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from kg_gears.ledger import Ledger
from kg_gears.records import USER

# Beside an edge's 1. A fact that is held back may never be an edge, least of all one that names nothing else.
_NAMING, _PLAIN, _MOST_PLAIN = 0.05, 0.002, 3
# A later link keeps this share of its chain's doubt, and even a sure answer keeps a little.
_INHERITED, _LEAST = 0.1, 0.001
_CHANGED = """SELECT id, min_confidence FROM changes LEFT JOIN sources USING (kg_id)
WHERE kind = 'Source' AND revision > ?"""
_LINKS = """SELECT start, via, kg_id, status, json_extract(record, '$.confidence'), json_extract(record, '$.resolver')
FROM resolutions WHERE source = ?"""
_FACTS = """SELECT kg_id, statements, related, record FROM facts WHERE source = ?1 AND (
    (statements != '' OR related OR json_extract(record, '$.confidence') < ?2) AND instr(record, '"resolutions"')
    OR passage IN (SELECT passage FROM resolutions WHERE source = ?1 AND status = 'unresolved'))"""
_NAMED = "SELECT key FROM entities WHERE source = ? AND json_extract(record, '$.named')"


class Doubt(NamedTuple):
    """It carries `edges` and keeps facts `held` back, with the later links of the chain that starts at `root`."""

    score: float
    source: int
    start: int
    root: int
    kg_id: str
    edges: int
    held: int


class _Link(NamedTuple):
    via: int | None
    kg_id: str
    status: str
    confidence: float
    resolver: str


@dataclass(slots=True)
class _Load:
    edges: set[str] = field(default_factory=set)
    held: set[str] = field(default_factory=set)
    naming: set[str] = field(default_factory=set)

    @property
    def weight(self) -> float:
        return len(self.edges) + _NAMING * len(self.naming) + _PLAIN * min(len(self.held), _MOST_PLAIN)


class Queue:
    """It weighs every source once, and from then on only those that change."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock, self._revision = path, threading.Lock(), 0
        self._ranked: list[Doubt] = []

    def ranked(self) -> list[Doubt]:
        with self._lock, closing(Ledger.open(self._path, create=False)) as ledger, ledger.reading() as db:
            if (revision := ledger.revision().number) != self._revision:
                changed = {source: threshold for source, threshold in db.execute(_CHANGED, [self._revision]) if source}
                unchanged = {row[0] for row in db.execute("SELECT id FROM sources")} - changed.keys()
                doubts = [doubt for doubt in self._ranked if doubt.source in unchanged]
                doubts += (doubt for source, threshold in changed.items() for doubt in _doubts(db, source, threshold))
                self._ranked, self._revision = sorted(doubts, key=lambda it: (-it.score, it.source, it.start)), revision
            return self._ranked


def _doubts(db: sqlite3.Connection, source: int, threshold: float) -> Iterator[Doubt]:
    links = {start: _Link(*rest) for start, *rest in db.execute(_LINKS, [source])}
    for start, load in _loads(db, source, threshold, links).items():
        if (link := links[start]).resolver != USER:
            # A link's confidence includes that of the one before it, which is better asked about itself.
            before = links[link.via].confidence if link.via is not None else 1.0
            own = 1 - link.confidence / before if before else 1.0
            score = max(own, _INHERITED * (1 - link.confidence), _LEAST) * load.weight
            yield Doubt(score, source, start, _chain(links, start)[-1], link.kg_id, len(load.edges), len(load.held))


def _loads(db: sqlite3.Connection, source: int, threshold: float, links: dict[int, _Link]) -> dict[int, _Load]:
    loads: dict[int, _Load] = defaultdict(_Load)
    named = {row[0] for row in db.execute(_NAMED, [source])}
    for kg_id, statements, related, record in db.execute(_FACTS, [source, threshold]):
        # Plain JSON, since making records of them all would take several times as long.
        fact = json.loads(record)
        arguments = [it for it in (fact["subject"], fact["object"], *fact["qualifiers"]) if it]
        if edges := statements.split() or [kg_id] * related:
            for start in (start for it in arguments for start in it.get("resolutions", ())):
                for link in _chain(links, start):
                    loads[link].edges.update(edges)
        elif not fact.keys() & {"negated", "modality", "rejection", "overruled"}:
            for argument, start in _hindrances(arguments, links, threshold):
                whole = start == argument["start"] == argument["head"]
                naming = whole and any(it.get("entity") in named for it in arguments[:2] if it is not argument)
                for link in _chain(links, start):
                    if link == start or links[link].confidence < threshold:
                        loads[link].held.add(kg_id)
                        loads[link].naming.update([kg_id] * naming)
    return loads


def _hindrances(
    arguments: list[dict[str, Any]], links: dict[int, _Link], threshold: float
) -> Iterator[tuple[dict[str, Any], int]]:
    """The anaphors in a fact that have no answer, or too weak a one."""
    for argument in arguments:
        yield from ((argument, at) for at in argument.get("resolutions", ()) if links[at].confidence < threshold)
        if (link := links.get(argument["head"])) and link.status == "unresolved":
            yield argument, argument["head"]


def _chain(links: dict[int, _Link], start: int) -> list[int]:
    """From an anaphor back to the first link."""
    chain = {start: None}
    while (via := links[start].via) is not None and via not in chain:
        chain[start := via] = None
    return [*chain]
