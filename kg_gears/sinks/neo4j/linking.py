"""The graph as one database needs it: with curated nodes in place of the entities that they stand for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from neo4j import Session

from kg_gears.ledger import keys
from kg_gears.ledger.graph import Graph
from kg_gears.ledger.nodes import Label, Node, Ref, entity_node, statement_node
from kg_gears.ledger.reports import Ambiguity, Conflict
from kg_gears.ledger.shares import EntityShare, StatementShare
from kg_gears.sinks.neo4j import curated
from kg_gears.sinks.neo4j.additions import agree
from kg_gears.sinks.neo4j.curated import CuratedEdge, CuratedNode
from kg_gears.sinks.neo4j.matching import Matcher, folded, names_of


class LinkedGraph:
    """Until `link` is called, it is the graph itself. Several entities may be one curated node, under its `kg_id`."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._links: dict[str, CuratedNode] = {}
        self._members: dict[str, list[str]] = {}
        self._doubtful: set[str] = set()
        self._covered: set[str] = set()
        self.ambiguities: set[Ambiguity] = set()
        self.conflicts: set[Conflict] = set()

    def link(self, session: Session) -> None:
        graph = self._graph
        named = {kg_id: it for kg_id in graph.units("Entity") if (it := graph.entity(kg_id)) and it.named}
        names = {folded(name) for entity in named.values() for name in (entity.name, *entity.other_names)}
        nodes = curated.read_nodes(session, graph.domain, lambda found: not names.isdisjoint(names_of(found)))
        matcher = Matcher(nodes, graph.domain)
        for kg_id, entity in named.items():
            node, candidates = matcher.match(entity)
            if node:
                self._links[kg_id] = node
                self._members.setdefault(node.kg_id, []).append(kg_id)
            elif candidates:
                self._doubtful.add(kg_id)
                described = sorted(f"{it.instance.name} ({it.instance.class_name})" for it in candidates)
                self.ambiguities.add(Ambiguity(entity.name, tuple(described)))
        self._compare_edges(session)

    @property
    def elements(self) -> dict[str, str]:
        """The database's own id of each linked node, by its `kg_id`."""
        return {node.kg_id: node.element for node in self._links.values()}

    @property
    def bookmark(self) -> str:
        return self._prefix() + self._graph.bookmark

    def revision_of(self, bookmark: str | None) -> int | None:
        """A new link moves edges in sources that have not changed, so with other links no revision holds."""
        ours = bookmark and bookmark.startswith(prefix := self._prefix())
        return self._graph.revision_of(bookmark.removeprefix(prefix)) if bookmark and ours else None

    def units(self, label: Label, since: int | None) -> list[str]:
        """All of them, or those that may have come, changed or gone after a revision."""
        units = self._graph.units(label) if since is None else self._graph.changed(label, since)
        return list(dict.fromkeys(map(self._id, units)))

    def has(self, label: Label, kg_id: str) -> bool:
        return kg_id in self._members or (kg_id not in self._links and self._graph.has(label, kg_id))

    def nodes(self, label: Label, kg_id: str) -> Iterable[Node]:
        if not (self._links or self._doubtful):
            return self._graph.nodes(label, kg_id)
        if label == "Entity":
            return [entity_node(kg_id, entity)] if (entity := self._entity(kg_id)) else []
        if label == "Statement":
            return [statement_node(kg_id, statement)] if (statement := self._statement(kg_id)) else []
        return map(self._redirected, self._graph.nodes(label, kg_id))

    def _prefix(self) -> str:
        links = sorted((kg_id, node.kg_id, node.instance.class_name) for kg_id, node in self._links.items())
        return keys.digest(links, sorted(self._doubtful), sorted(self._covered))[:16] + ":"

    def _id(self, kg_id: str) -> str:
        return self._links[kg_id].kg_id if kg_id in self._links else kg_id

    def _entity(self, kg_id: str) -> EntityShare | None:
        if members := self._members.get(kg_id):
            share = EntityShare.merge([entity for member in members if (entity := self._graph.entity(member))])
            # The curator's class may lie above ours, and lack some of its attributes.
            domain, class_name = self._graph.domain, self._links[members[0]].instance.class_name
            claims = (it for it in share.claims if not domain or domain.has_attribute(it.attribute.name, class_name))
            return replace(share, claims=tuple(claims))
        entity = None if kg_id in self._links else self._graph.entity(kg_id)
        return replace(entity, domains=(), unlabelled=True) if entity and kg_id in self._doubtful else entity

    def _statement(self, kg_id: str) -> StatementShare | None:
        if not (share := self._graph.statement(kg_id)):
            return None
        object_ = share.object and self._id(share.object)
        return replace(share, subject=self._id(share.subject), object=object_, curated=kg_id in self._covered)

    def _redirected(self, node: Node) -> Node:
        def ref(end: Ref) -> Ref:
            return Ref(end.label, self._id(end.kg_id))

        edges = (edge._replace(start=ref(edge.start), end=ref(edge.end)) for edge in node.edges)
        return replace(node, edges=tuple(dict.fromkeys(edges)))

    def _compare_edges(self, session: Session) -> None:
        """Finds the statements whose edge the curator has drawn already, or has ruled out."""
        shares = ((kg_id, self._graph.statement(kg_id)) for kg_id in self._graph.units("Statement") if self._links)
        attached = {kg_id: it for kg_id, it in shares if it and it.object and it.subject in self._links}
        drawn: dict[tuple[str, str], list[CuratedEdge]] = defaultdict(list)
        for edge in curated.read_edges(session, self.elements.values(), {it.predicate for it in attached.values()}):
            drawn[edge.start, edge.type].append(edge)
        for kg_id, share in attached.items():
            subject, object_ = self._links[share.subject], self._links.get(share.object or "")
            edges = drawn[subject.element, share.predicate]
            same = [edge for edge in edges if object_ and edge.end == object_.element and _is_same(edge, share)]
            if object_ and self._is_symmetric(share):
                same += [it for it in drawn[object_.element, share.predicate] if it.end == subject.element]
            if same:
                fewest = min((list(_differences(subject, it, share)) for it in same), key=len)
                self.conflicts.update(fewest)
            elif edges and self._is_attribute(subject, share) and (end := self._graph.entity(share.object or "")):
                theirs = min(edge.end_name for edge in edges)
                self.conflicts.add(Conflict(subject.instance.name, share.predicate, theirs, end.name))
            elif subject != object_:
                continue
            self._covered.add(kg_id)

    def _is_symmetric(self, share: StatementShare) -> bool:
        declared = self._graph.domain.relationships.get(share.predicate) if self._graph.domain else None
        return bool(declared and declared.inverse == declared.name)

    def _is_attribute(self, subject: CuratedNode, share: StatementShare) -> bool:
        """An attribute such as bornIn has one value, though it is an edge."""
        domain = self._graph.domain
        return bool(domain and domain.has_attribute(share.predicate, subject.instance.class_name))


def _is_same(edge: CuratedEdge, share: StatementShare) -> bool:
    marks = (it for it in share.attributes if it.distinguishing and it.name in edge.properties)
    return all(agree(edge.properties[mark.name], mark.value.text) for mark in marks)


def _differences(subject: CuratedNode, edge: CuratedEdge, share: StatementShare) -> Iterator[Conflict]:
    for it in share.attributes:
        if it.name in edge.properties and not agree(theirs := edge.properties[it.name], it.value.text):
            yield Conflict(
                f"{edge.type}({subject.instance.name}, {edge.end_name})", it.name, str(theirs), it.value.text
            )
