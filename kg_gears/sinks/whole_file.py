"""What the sinks that write a file share. A file holds one collection, and is always written whole."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from kg_gears.errors import SinkError
from kg_gears.ledger.graph import Graph
from kg_gears.ledger.nodes import Node
from kg_gears.ledger.reports import PublishReport
from kg_gears.sinks import files
from kg_gears.sinks.protocol import Approve, approve_dropping, approve_unpublishing


class FileSink(ABC):
    def __init__(self, target: str) -> None:
        self.name = target
        self._path = Path(os.path.realpath(target))  # A link stays a link.

    @abstractmethod
    def _write(self, graph: Graph, file: IO[bytes], written: Callable[[Node], None]) -> None:
        """Streams the graph, calling `written` with each node."""

    @abstractmethod
    def _read_sources(self, collection: str) -> dict[str, str] | None:
        """The URIs of the file's sources by `kg_id`, or `None` if it holds anything but this collection."""

    def publish(self, graph: Graph, *, dry_run: bool, verify: bool, approve: Approve) -> PublishReport:
        sources: list[str] = []
        counts: Counter[str] = Counter()

        def written(node: Node) -> None:
            counts.update(nodes_written=1, edges_written=len(node.edges))
            if node.ref.label == "Source":
                sources.append(str(node.properties["uri"]))

        with self._explained():
            held = self._held(graph.collection)
            gone = sorted(uri for kg_id, uri in (held or {}).items() if not graph.has("Source", kg_id))
            if held is None and not dry_run:
                approve(f"This replaces {self.name}, which was not written for the collection {graph.collection!r}.")
            if held and not dry_run:
                approve_dropping(approve, self.name, graph.collection, len(gone), len(held))
            if not files.replace(self._path, lambda file: self._write(graph, file, written), dry_run=dry_run):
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
        return self._read_sources(collection) if self._path.exists() and self._path.stat().st_size else {}

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SinkError(
                f"{self.name} cannot be written: {error.strerror or error}. "
                "Check that it is a file, in a folder that you may write to, on a disk with room."
            ) from None
