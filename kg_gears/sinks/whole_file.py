"""What the sinks that write a file share. A file holds one collection, and is always written whole."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO, get_args

from kg_gears.errors import SinkError
from kg_gears.ledger.graph import Graph
from kg_gears.ledger.nodes import Label, Node
from kg_gears.ledger.reports import PublishReport
from kg_gears.progress import report_nodes
from kg_gears.sinks import files
from kg_gears.sinks.protocol import Approve, approve_dropping, approve_unpublishing

UNITS: tuple[Label, ...] = ("Entity", "Statement", "Source")
_NODES_PER_REPORT = 500


class FileSink(ABC):
    # The kinds of node that the format holds as such.
    _labels: tuple[Label, ...] = get_args(Label)

    def __init__(self, target: str) -> None:
        self.name = target
        self._path = Path(os.path.realpath(target))  # A link stays a link.

    @abstractmethod
    def stream(self, graph: Graph, file: IO[bytes], written: Callable[[Node], None]) -> None:
        """Streams the graph, calling `written` with each node."""

    @abstractmethod
    def read_sources(self, collection: str) -> dict[str, str] | None:
        """The URIs of the file's sources by `kg_id`, or `None` if it holds anything but this collection."""

    def publish(self, graph: Graph, *, dry_run: bool, verify: bool, link: bool, approve: Approve) -> PublishReport:
        sources: list[str] = []
        counts: Counter[str] = Counter()
        total = sum(graph.size(label, graph.units(label)) for label in UNITS)

        def written(node: Node) -> None:
            if counts["nodes_written"] % _NODES_PER_REPORT == 0:
                report_nodes(counts["nodes_written"], total)
            counts["nodes_written"] += node.ref.label in self._labels
            counts["edges_written"] += len(node.edges)
            if node.ref.label == "Source":
                sources.append(str(node.properties["uri"]))

        with self._explained():
            held = self._held(graph.collection)
            gone = sorted(uri for kg_id, uri in (held or {}).items() if not graph.has("Source", kg_id))
            if held is None and not dry_run:
                approve(f"This replaces {self.name}, which was not written for the collection {graph.collection!r}.")
            if held and not dry_run:
                approve_dropping(approve, self.name, graph.collection, len(gone), len(held))
            if not files.replace(self._path, lambda file: self.stream(graph, file, written), dry_run=dry_run):
                return PublishReport(self.name, dry_run)
        report = PublishReport(self.name, dry_run, tuple(sorted(sources)), tuple(gone))
        return replace(report, nodes_written=counts["nodes_written"], edges_written=counts["edges_written"])

    def unpublish(self, collection: str, *, dry_run: bool, approve: Approve) -> PublishReport:
        with self._explained():
            held = self._held(collection)
            if held is not None and self._path.exists() and not dry_run:
                approve_unpublishing(approve, self.name, collection)
                self._path.unlink()
        return PublishReport(self.name, dry_run, sources_removed=tuple(sorted((held or {}).values())))

    def _held(self, collection: str) -> dict[str, str] | None:
        return self.read_sources(collection) if self._path.exists() and self._path.stat().st_size else {}

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SinkError(
                f"{self.name} cannot be written: {error.strerror or error}. "
                "Check that it is a file, in a folder that you may write to, on a disk with room."
            ) from None
