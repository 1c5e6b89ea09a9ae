"""Decides which stages each source needs, runs them, and stores what they find."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from kg_gears.errors import SourceError
from kg_gears.ledger.admission import settle
from kg_gears.ledger.reports import Action, Outcome, Stale
from kg_gears.ledger.store import Entry, Ledger
from kg_gears.ledger.writing import file_of
from kg_gears.mapping.graphbrain import read_domain
from kg_gears.pipeline import STAGES, Pipeline, Stage
from kg_gears.reading import Unreadable
from kg_gears.records import Findings, Source


class Intake:
    def __init__(self, ledger: Ledger, pipeline: Pipeline) -> None:
        self._ledger, self._pipeline = ledger, pipeline
        self._fingerprints = pipeline.fingerprints

    def stale(self) -> Iterator[Stale]:
        for entry in self._ledger.differing(self._fingerprints):
            yield Stale(entry.uri, self._stale_stages(entry)[0])

    def run(self, items: Iterable[tuple[Source | Unreadable, bool]], *, refresh: bool) -> Iterator[Outcome]:
        """Takes sources, each with whether all the others of its file come too."""
        schema = self._pipeline.settings.schema
        self._ledger.store_domain(read_domain(Path(schema).expanduser()) if schema else None)
        # Whoever names a source along with a new setting wants the one applied to the other.
        redo = self._ledger.store_settings(self._pipeline.settings) or refresh
        seen: set[str] = set()
        files: dict[str, None] = {}
        for item, whole_file in items:
            if isinstance(item, Unreadable):
                outcome = Outcome(self._ledger.uri(item.uri), "failed", item.reason)
            else:
                source = replace(item, uri=self._ledger.uri(item.uri or item.id))
                outcome = self._take(source, redo)
                if whole_file and file_of(source) != source.uri:
                    files[file_of(source)] = None
            seen.add(outcome.uri)
            yield outcome
        # A line that has gone from its file goes from the ledger, unless the file has a line that cannot be read.
        for file in (file for file in files if file not in seen):
            if gone := [uri for uri in self._ledger.in_file(file) if uri not in seen]:
                self._ledger.remove(gone)
                yield from (Outcome(uri, "removed") for uri in gone)
        for entry in self._ledger.differing(self._fingerprints):
            if entry.uri not in seen and (outcome := self._update(entry, refresh)).action != "unchanged":
                yield outcome
        settle(self._ledger)

    def _take(self, source: Source, redo: bool) -> Outcome:
        try:
            digest = source.digest
            f"{source.uri}{source.id}{source.title}".encode()
        except UnicodeEncodeError:
            return Outcome(ascii(source.uri)[1:-1], "failed", "It has half of a surrogate pair. Delete that.")
        entry = self._ledger.entry(source.uri)
        if entry and (entry.digest, entry.title) == (digest, source.title):
            return self._update(entry, redo)
        try:
            return self._put(self._pipeline.analyse(source), self._fingerprints, "updated" if entry else "added")
        except SourceError as error:
            return Outcome(source.uri, "failed", str(error))

    def _update(self, entry: Entry, redo: bool) -> Outcome:
        """Redoes a stored source's stale stages. The mapping belongs to the whole ledger, so it never waits."""
        stages = [stage for stage in self._stale_stages(entry) if redo or stage == "map"]
        if not stages:
            return Outcome(entry.uri, "unchanged")
        try:
            findings = self._pipeline.redo(self._ledger.findings(entry.uri), stages[0])
        except SourceError as error:
            return Outcome(entry.uri, "failed", str(error))
        fingerprints = entry.fingerprints | {stage: self._fingerprints[stage] for stage in stages}
        return self._put(findings, fingerprints, "remapped" if stages == ["map"] else "refreshed")

    def _stale_stages(self, entry: Entry) -> list[Stage]:
        return [stage for stage in STAGES if entry.fingerprints[stage] != self._fingerprints[stage]]

    def _put(self, findings: Findings, fingerprints: dict[Stage, str], action: Action) -> Outcome:
        self._ledger.put(findings, fingerprints, self._pipeline.min_confidence)
        return Outcome(findings.source.uri, action, facts=len(findings.facts), statements=len(findings.statements))
