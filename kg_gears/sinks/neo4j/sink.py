"""Decides which units a database needs, and in what order."""

from __future__ import annotations

from kg_gears.ledger.graph import Graph
from kg_gears.ledger.nodes import Label
from kg_gears.ledger.reports import PublishReport
from kg_gears.sinks.neo4j.connection import check_url, connect
from kg_gears.sinks.neo4j.transfer import Transfer
from kg_gears.sinks.protocol import Approve, approve_dropping, approve_unpublishing

# Each has edges to those before it, so units are written in this order and taken out in the reverse.
_ORDER: tuple[Label, ...] = ("Entity", "Statement", "Source")


class Neo4jSink:
    def __init__(self, target: str) -> None:
        self.name = check_url(target)

    def publish(self, graph: Graph, *, dry_run: bool, verify: bool, approve: Approve) -> PublishReport:
        with connect(self.name) as session:
            transfer = Transfer(session, graph.collection, graph.nodes, dry_run=dry_run)
            bookmark = None if verify else transfer.bookmark()
            if bookmark == graph.bookmark:
                return transfer.report(self.name)
            since = graph.revision_of(bookmark)
            gone = {}
            for label in _ORDER:
                candidates = transfer.held(label) if since is None else graph.changed(label, since)
                gone[label] = [unit for unit in candidates if not graph.has(label, unit)]
            if gone["Source"] and not dry_run:
                dropped, held = transfer.held_among(gone["Source"]), transfer.count_sources()
                approve_dropping(approve, self.name, graph.collection, dropped, held)
            if since is None:
                transfer.create_schema()
            # Until the end the database is at no revision, so after a fault the next publish compares everything.
            transfer.set_bookmark(None)
            for label in _ORDER:
                units = graph.units(label) if since is None else graph.changed(label, since)
                transfer.send(label, (unit for unit in units if graph.has(label, unit)))
            for label in reversed(_ORDER):
                transfer.send(label, gone[label])
            transfer.set_bookmark(graph.bookmark)
            return transfer.report(self.name)

    def unpublish(self, collection: str, *, dry_run: bool, approve: Approve) -> PublishReport:
        with connect(self.name) as session:
            transfer = Transfer(session, collection, lambda *_: (), dry_run=dry_run)
            held = {label: transfer.held(label) for label in reversed(_ORDER)}
            if any(held.values()):
                if not dry_run:
                    approve_unpublishing(approve, self.name, collection)
                transfer.set_bookmark(None)
                for label, units in held.items():
                    transfer.send(label, units)
            transfer.delete_bookmark()
            return transfer.report(self.name)
