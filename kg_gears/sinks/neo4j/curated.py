"""Reads the part of a database that kg-gears did not write."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from neo4j import ManagedTransaction, Session

from kg_gears.ledger import keys
from kg_gears.mapping.graphbrain import Domain
from kg_gears.sinks.instances import Instance, instance
from kg_gears.sinks.neo4j import additions, cypher


class CuratedNode(NamedTuple):
    """`kg_id` is the one that it has, or would be given by any collection that links to it."""

    element: str
    kg_id: str
    instance: Instance


class CuratedEdge(NamedTuple):
    start: str
    type: str
    end: str
    end_name: str
    properties: dict[str, Any]


def read_nodes(session: Session, domain: Domain | None, wanted: Callable[[Instance], bool]) -> list[CuratedNode]:
    """Streams them all, and keeps those that are wanted."""

    def read(tx: ManagedTransaction) -> list[CuratedNode]:
        nodes = []
        for element, labels, properties in tx.run(cypher.CURATED_NODES):
            if (found := instance(labels, additions.curated(properties), domain)) and wanted(found):
                kg_id = properties["kg_id"] or keys.digest("curated", element, found.name)
                nodes.append(CuratedNode(element, kg_id, found))
        return nodes

    return session.execute_read(read)


def read_edges(session: Session, elements: Iterable[str], types: Iterable[str]) -> list[CuratedEdge]:
    """Those of these types that leave these nodes."""
    parameters = {"elements": sorted(elements), "types": sorted(types)}
    return session.execute_read(lambda tx: [CuratedEdge(*row) for row in tx.run(cypher.CURATED_EDGES, parameters)])
