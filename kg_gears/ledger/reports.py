"""What a knowledge base answers. A source is named by its URI, which is relative to the ledger."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from kg_gears.records import Attribute, Fact, Resolution
from kg_gears.settings import Settings

Content = Literal["all", "evidence", "statements"]
Action = Literal["added", "updated", "refreshed", "remapped", "unchanged", "removed", "failed"]


@dataclass(frozen=True, slots=True)
class Counts:
    """The size of a ledger. `resolved` counts the `anaphors` that have a referent."""

    sources: int
    words: int
    sentences: int
    anaphors: int
    resolved: int
    facts: int
    entities: int
    statements: int


@dataclass(frozen=True, slots=True)
class Outcome:
    """What became of one source. Only a failed one has a `reason`."""

    uri: str
    action: Action
    reason: str | None = None
    facts: int = 0
    statements: int = 0


@dataclass(frozen=True, slots=True)
class IngestReport:
    """What an ingest or a remap did, and the whole ledger's counts after it."""

    outcomes: tuple[Outcome, ...]
    counts: Counts

    @property
    def failures(self) -> tuple[Outcome, ...]:
        return tuple(outcome for outcome in self.outcomes if outcome.action == "failed")


@dataclass(frozen=True, slots=True)
class PublishReport:
    """What changed in a target, or would in a dry run. A file that changes at all has every node written."""

    target: str
    dry_run: bool = False
    sources_written: tuple[str, ...] = ()
    sources_removed: tuple[str, ...] = ()
    nodes_written: int = 0
    nodes_deleted: int = 0
    edges_written: int = 0
    edges_deleted: int = 0

    @property
    def changed(self) -> bool:
        counts = (self.nodes_written, self.nodes_deleted, self.edges_written, self.edges_deleted)
        return any(counts) or bool(self.sources_removed)


@dataclass(frozen=True, slots=True)
class Stale:
    """A source that today's settings, rules or models might analyse differently, from `stage` on."""

    uri: str
    stage: str


@dataclass(frozen=True, slots=True)
class StatusReport:
    """`problem` says why staleness is unknown, as when the mapping file has a mistake."""

    collection: str
    revision: int
    settings: Settings
    counts: Counts
    stale: tuple[Stale, ...]
    problem: str | None = None


@dataclass(frozen=True, slots=True)
class Passage:
    """One sentence, as its source has it and with referents put in."""

    index: int
    start: int
    end: int
    text: str
    resolved_text: str


@dataclass(frozen=True, slots=True)
class Dependency:
    """A resolution that a fact's subject, object or qualifier rests on. `via` is its chain, nearest link first."""

    role: str
    resolution: Resolution
    via: tuple[Resolution, ...]
    referent_passage: Passage | None


@dataclass(frozen=True, slots=True)
class Evidence:
    """A fact, where it is stated, and what it rests on."""

    fact: Fact
    uri: str
    title: str | None
    passage: Passage
    dependencies: tuple[Dependency, ...]


@dataclass(frozen=True, slots=True)
class Explanation:
    """A statement with all its evidence, surest first, or else one fact that supports no statement."""

    kind: Literal["statement", "fact"]
    kg_id: str
    subject: str
    predicate: str
    object: str | None
    confidence: float
    evidence: tuple[Evidence, ...]
    attributes: tuple[Attribute, ...] = ()
