"""GraphBRAIN's batch upload. Its loader takes only what the schema declares, so provenance travels in `notes`."""

from __future__ import annotations

import json
import logging
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import IO, Any

from kg_gears.errors import SinkError, UsageError
from kg_gears.ledger import keys
from kg_gears.ledger.graph import Graph
from kg_gears.ledger.nodes import Edge, Node, Ref
from kg_gears.ledger.shares import EntityShare, StatementShare
from kg_gears.mapping.graphbrain import Domain, name_attributes
from kg_gears.sinks.instances import Instance, instance
from kg_gears.sinks.whole_file import FileSink

_COLLECTION, _SOURCE = "kg-gears collection: ", "Source: "

log = logging.getLogger(__name__)


class GraphBrainSink(FileSink):
    _labels = ("Entity",)

    def _write(self, graph: Graph, file: IO[bytes], written: Callable[[Node], None]) -> None:
        if not (domain := graph.domain):
            raise UsageError(
                f"{self.name} needs a GraphBRAIN schema, and the ledger has none. "
                "Give it one with: kg-gears remap --mapping graphbrain --schema FILE.gbs"
            )
        statements = {kg_id: share for kg_id in graph.units("Statement") if (share := graph.statement(kg_id))}
        ends = sorted({end for share in statements.values() for end in (share.subject, share.object) if end})
        entities = {kg_id: entity for kg_id in ends if (entity := graph.entity(kg_id))}
        notes = _notes(graph, statements, entities, written)
        edges: dict[str, list[StatementShare]] = defaultdict(list)
        attributes: dict[str, dict[str, str]] = defaultdict(dict)
        for share in sorted(statements.values(), key=lambda share: share.confidence):
            if not share.object:
                continue
            if domain.has_reference(
                share.predicate, *(entities[it].class_name for it in (share.subject, share.object))
            ):
                edges[share.subject].append(share)
            else:
                name, held = entities[share.object].name, attributes[share.subject]
                if rival := held.get(share.predicate):
                    message = "%s: %s has room for one %s, so the surer %r is written and %r left out."
                    log.warning(message, self.name, entities[share.subject].name, share.predicate, name, rival)
                held[share.predicate] = name
        identities = {kg_id: number for number, kg_id in enumerate(entities)}
        for kg_id, entity in entities.items():
            properties = name_attributes(entity.name, entity.naming) | {"notes": "\n".join(notes[kg_id])}
            properties |= {
                key: it for key, it in (_values(entity) | attributes[kg_id]).items() if key not in properties
            }
            file.write(_line("node", identity=identities[kg_id], label=entity.class_name, properties=properties))
            ref = Ref("Entity", kg_id)
            written(
                Node(ref, {}, tuple(Edge(it.predicate, ref, Ref("Entity", it.object or "")) for it in edges[kg_id]))
            )
        for share in (share for kg_id in entities for share in edges[kg_id]):
            joined = {"subject": identities[share.subject], "object": identities[share.object or ""]}
            file.write(_line("relationship", **joined, name=share.predicate, properties=_values(share)))

    def _read_sources(self, collection: str) -> dict[str, str] | None:
        sources = {}
        try:
            for _, properties in self._nodes():
                first, *lines = str(properties.get("notes")).split("\n")
                if first != _COLLECTION + collection:
                    return None
                for uri in (json.loads(line.removeprefix(_SOURCE)) for line in lines if line.startswith(_SOURCE)):
                    sources[keys.source_id(collection, uri)] = uri
        except (UsageError, ValueError):
            return None
        return sources or None

    def instances(self, domain: Domain | None) -> Iterator[Instance]:
        try:
            for label, properties in self._nodes():
                ours = str(properties.get("notes")).startswith(_COLLECTION)
                if not ours and (found := instance([label], properties, domain)):
                    yield found
        except OSError as error:
            raise SinkError(f"{self.name} cannot be read: {error.strerror}. Check the path.") from None

    def _nodes(self) -> Iterator[tuple[str, dict[str, Any]]]:
        with self._path.open("rb") as file:
            for number, line in enumerate(file, 1):
                try:
                    if line.strip() and (item := json.loads(line))["jtype"] == "node":
                        yield str(item["label"]), dict(item["properties"])
                except (ValueError, KeyError, TypeError):
                    raise UsageError(
                        f"{self.name}, line {number}: this is not a node or a relationship of a batch upload. "
                        'Write one JSON object a line; a node has "jtype", "label" and "properties".'
                    ) from None


def _notes(
    graph: Graph,
    statements: dict[str, StatementShare],
    entities: dict[str, EntityShare],
    written: Callable[[Node], None],
) -> dict[str, list[str]]:
    """For each entity, its sources, and under each the sentences behind the statements that it is the subject of."""
    notes = {kg_id: [_COLLECTION + graph.collection] for kg_id in entities}
    for source in graph.units("Source"):
        lines: dict[str, dict[str, None]] = defaultdict(dict)
        node = next(graph.nodes("Source", source))
        for kg_id, sentence in graph.sentences(source):
            share = statements[kg_id]
            quoted = lines[share.subject]
            if share.object:
                lines.setdefault(share.object, {})
            if graph.content != "statements":
                end = share.value.text if share.value else entities[share.object or ""].name
                quoted[" " + " ".join(f"{share.predicate} {end}: {sentence}".split())] = None
        for kg_id, quoted in lines.items():
            notes[kg_id] += [_SOURCE + json.dumps(node.properties["uri"], ensure_ascii=False), *quoted]
        if lines:
            written(node)
    return notes


def _values(share: EntityShare | StatementShare) -> dict[str, str]:
    return {attribute.name: attribute.value.text for attribute in share.attributes}


def _line(kind: str, **fields: object) -> bytes:
    # The loader looks for the text `"jtype": "node"`, space included. ASCII reads the same in any default encoding.
    return (json.dumps({"jtype": kind, **fields}) + "\n").encode("ascii")
