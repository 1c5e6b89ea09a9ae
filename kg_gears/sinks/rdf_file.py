"""Streams the graph to an RDF file."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import IO

from pyoxigraph import DefaultGraph, Quad, RdfFormat, parse, serialize

from kg_gears.ledger.graph import Graph
from kg_gears.ledger.nodes import Node
from kg_gears.sinks import rdf
from kg_gears.sinks.whole_file import FileSink

_FORMATS = {
    "ttl": RdfFormat.TURTLE,
    "trig": RdfFormat.TRIG,
    "nq": RdfFormat.N_QUADS,
    "nt": RdfFormat.N_TRIPLES,
    "jsonld": RdfFormat.JSON_LD,
}


class RdfFileSink(FileSink):
    def __init__(self, target: str) -> None:
        super().__init__(target)
        self._format = _FORMATS[target.lower().rpartition(".")[2]]

    def stream(self, graph: Graph, file: IO[bytes], written: Callable[[Node], None]) -> None:
        def quads() -> Iterator[Quad]:
            yield from (Quad(*triple) for triple in rdf.header(graph.collection))
            for node, name, triples in rdf.describe(graph):
                written(node)
                where = name if name and self._format.supports_datasets else DefaultGraph()
                for triple in triples:
                    yield Quad(*triple, where)

        serialize(quads(), file, self._format, prefixes=rdf.PREFIXES)

    def read_sources(self, collection: str) -> dict[str, str] | None:
        ours, uri, sources = rdf.collection_iri(collection), rdf.term("kg:uri"), {}
        try:
            quads = parse(path=self._path, format=self._format)
            if getattr(next(quads, None), "subject", None) != ours:
                return None
            for quad in quads:
                if quad.predicate == uri:
                    sources[str(quad.subject).strip("<>").rpartition(":")[2]] = getattr(quad.object, "value", "")
        except SyntaxError:
            return None
        return sources
