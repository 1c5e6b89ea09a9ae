"""The property graph's nodes and edges, which every sink writes in its own form."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from kg_gears.ledger.shares import EntityShare, Share, StatementShare
from kg_gears.records import Argument, Fact, Value

Label = Literal["Source", "Passage", "Resolution", "Fact", "Entity", "Statement"]
Property = str | int | float | bool | list[str] | None


class Ref(NamedTuple):
    label: Label
    kg_id: str


class Edge(NamedTuple):
    type: str
    start: Ref
    end: Ref
    properties: tuple[tuple[str, Property], ...] = ()


@dataclass(frozen=True, slots=True)
class Node:
    """A node, with the edges that come and go with it. A shared one has the `share` that it was made from."""

    ref: Ref
    properties: dict[str, Property]
    edges: tuple[Edge, ...] = ()
    share: Share | None = None


def role_of(fact: Fact, argument: Argument) -> str:
    return "subject" if argument is fact.subject else "object" if argument is fact.object else "qualifier"


def entity_node(kg_id: str, share: EntityShare) -> Node:
    name = share.name
    properties: dict[str, Property] = {"kg_name": name, "name": name, "class": share.class_name}
    return Node(Ref("Entity", kg_id), properties | {"aliases": share.other_names}, share=share)


def statement_node(kg_id: str, share: StatementShare) -> Node:
    ref, subject = Ref("Statement", kg_id), Ref("Entity", share.subject)
    own: dict[str, Property] = {
        "predicate": share.predicate,
        "value": _native(share.value) if share.value else None,
        "datatype": share.value.datatype if share.value else None,
        "confidence": share.confidence,
        "wikidata": share.wikidata,
    }
    attributes: dict[str, Property] = {
        f"attribute_{each.name}" if each.name in own or each.name.startswith("kg_") else each.name: _native(each.value)
        for each in share.attributes
    }
    edges = [Edge("SUBJECT", ref, subject)]
    if share.object:
        end = Ref("Entity", share.object)
        on_edge: dict[str, Property] = {"kg_id": kg_id, "confidence": share.confidence, **attributes}
        edges += [Edge("OBJECT", ref, end), Edge(share.predicate, subject, end, tuple(on_edge.items()))]
    return Node(ref, own | attributes, tuple(edges), share)


def _native(value: Value) -> Property:
    """Numbers as numbers, where 64 bits hold them. Dates stay text, since a year is not its first of January."""
    if value.datatype == "integer" and abs(int(value.text)) < 2**63:
        return int(value.text)
    return float(value.text) if value.datatype == "decimal" else value.text
