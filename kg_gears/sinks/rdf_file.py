"""Streams the graph to an RDF file. A file holds one collection, and is always written whole."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from pyoxigraph import DefaultGraph, Quad, RdfFormat, parse, serialize

from kg_gears.errors import SinkError
from kg_gears.ledger.graph import Graph
from kg_gears.ledger.reports import PublishReport
from kg_gears.sinks import files, rdf
from kg_gears.sinks.protocol import Approve, approve_dropping, approve_unpublishing

_FORMATS = {
    "ttl": RdfFormat.TURTLE,
    "trig": RdfFormat.TRIG,
    "nq": RdfFormat.N_QUADS,
    "nt": RdfFormat.N_TRIPLES,
    "jsonld": RdfFormat.JSON_LD,
}


class RdfFileSink:
    def __init__(self, target: str) -> None:
        self.name = target
        self._path = Path(os.path.realpath(target))  # A link stays a link.
        self._format = _FORMATS[target.lower().rpartition(".")[2]]

    def publish(self, graph: Graph, *, dry_run: bool, verify: bool, approve: Approve) -> PublishReport:
        sources: list[str] = []
        counts: Counter[str] = Counter()

        def quads() -> Iterator[Quad]:
            yield from (Quad(*triple) for triple in rdf.header(graph.collection))
            for node, name, triples in rdf.describe(graph):
                counts.update(nodes_written=1, edges_written=len(node.edges))
                if node.ref.label == "Source":
                    sources.append(str(node.properties["uri"]))
                where = name if name and self._format.supports_datasets else DefaultGraph()
                for triple in triples:
                    yield Quad(*triple, where)

        def write(file: IO[bytes]) -> None:
            serialize(quads(), file, self._format, prefixes=rdf.PREFIXES)

        with self._explained():
            held = self._held(graph.collection)
            gone = sorted(uri for kg_id, uri in (held or {}).items() if not graph.has("Source", kg_id))
            if held is None and not dry_run:
                approve(f"This replaces {self.name}, which was not written for the collection {graph.collection!r}.")
            if held and not dry_run:
                approve_dropping(approve, self.name, graph.collection, len(gone), len(held))
            if not files.replace(self._path, write, dry_run=dry_run):
                return PublishReport(self.name, dry_run)
        return PublishReport(self.name, dry_run, tuple(sorted(sources)), tuple(gone), **counts)

    def unpublish(self, collection: str, *, dry_run: bool, approve: Approve) -> PublishReport:
        with self._explained():
            held = self._held(collection)
            if held is not None and self._path.exists() and not dry_run:
                approve_unpublishing(approve, self.name, collection)
                self._path.unlink()
        return PublishReport(self.name, dry_run, sources_removed=tuple(sorted((held or {}).values())))

    def _held(self, collection: str) -> dict[str, str] | None:
        """The URIs of the file's sources by `kg_id`, or `None` if it holds anything but this collection."""
        if not self._path.exists() or not self._path.stat().st_size:
            return {}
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

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SinkError(
                f"{self.name} cannot be written: {error.strerror or error}. "
                "Check that it is a file, in a folder that you may write to, on a disk with room."
            ) from None
