"""A node as Neo4j stores it: the graph's own properties, and those that tell whose it is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from neo4j import ManagedTransaction

from kg_gears.errors import SinkError
from kg_gears.ledger.codec import dumps, loads
from kg_gears.ledger.nodes import Label, Node, Ref, entity_node, statement_node
from kg_gears.ledger.shares import EntityShare, StatementShare
from kg_gears.sinks.neo4j import cypher

# What we write on the nodes inside a source. Any other property there, unless it starts with kg_, is someone else's.
_PROPERTIES = {
    "Source": "collection uri title digest",
    "Passage": "index start end text resolved_text",
    "Resolution": "anaphor kind status start end referent resolver rule confidence corrected",
    "Fact": "subject relation lemma object qualifiers confidence negated modality attributed_to extractor",
}


class HeldEdge(NamedTuple):
    element: str
    type: str
    start: str
    end: str
    properties: dict[str, Any]


class Held(NamedTuple):
    """A node that the database holds, with the edges that it owns."""

    ref: Ref
    properties: dict[str, Any]
    labels: list[str]
    edges: list[HeldEdge]

    @property
    def shares(self) -> dict[str, str]:
        """What each collection contributed, as JSON."""
        return dict(zip(self.properties.get("kg_collections", ()), self.properties.get("kg_shares", ()), strict=False))

    def ours(self) -> tuple[set[str], str | None]:
        """The properties and the class label that we wrote."""
        keys = {key for key in self.properties if key.startswith("kg_")}
        if self.ref.label in _PROPERTIES:
            return keys.union(_PROPERTIES[self.ref.label].split()), None
        if before := compose(self.ref, self.shares):
            return keys.union(before.properties), class_label(self.ref, before.properties)
        return keys | {"name", "class"}, class_label(self.ref, self.properties)


def read(tx: ManagedTransaction, label: Label, keys: Sequence[str]) -> Iterator[Held]:
    for properties, labels, edges in tx.run(cypher.read(label), keys=keys):
        yield Held(Ref(label, properties["kg_id"]), properties, labels, [HeldEdge(*edge) for edge in edges])


def inside(node: Node, source_key: str) -> Node:
    return _marked(node, {"kg_source": source_key})


def compose(ref: Ref, shares: dict[str, str]) -> Node | None:
    """The entity or statement that these collections' shares add up to."""
    if not shares:
        return None
    collections = sorted(shares)
    texts = [shares[collection] for collection in collections]
    try:
        if ref.label == "Entity":
            node = entity_node(ref.kg_id, EntityShare.merge([loads(EntityShare, text) for text in texts]))
        else:
            node = statement_node(ref.kg_id, StatementShare.merge([loads(StatementShare, text) for text in texts]))
    except (ValueError, KeyError, TypeError, AttributeError):
        raise SinkError(
            f"The kg_shares of the {ref.label} {ref.kg_id} were edited, or written by a newer kg-gears. "
            "Upgrade, or else delete that node and publish each of its collections with --verify."
        ) from None
    return _marked(node, {"kg_collections": collections, "kg_shares": texts})


def with_share(shares: dict[str, str], collection: str, node: Node | None) -> dict[str, str]:
    others = {name: share for name, share in shares.items() if name != collection}
    return others | {collection: dumps(node.share)} if node else others


def class_label(ref: Ref, properties: dict[str, Any]) -> str | None:
    """An entity whose class is called Source or Fact must not pass for one."""
    name = properties.get("class") if ref.label == "Entity" else None
    return name if isinstance(name, str) and name not in cypher.LABELS else None


def _marked(node: Node, marks: dict[str, Any]) -> Node:
    # An edge between entities does not touch its owner, which therefore notes where it is.
    ends = next(([e.start.kg_id, e.end.kg_id] for e in node.edges if node.ref not in (e.start, e.end)), None)
    properties = node.properties | marks | {"kg_id": node.ref.kg_id, "kg_ends": ends, "kg_withdrawn": None}
    return Node(node.ref, properties, node.edges)
