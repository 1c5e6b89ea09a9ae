"""What a source or a collection contributes to an entity or a statement.

Merging shares is commutative and associative, so neither the order of ingestion nor the way in which sources are
split among collections can change the graph.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import get_args

from kg_gears.records import Attribute, Basis, Entity, Statement, Value

_WEIGHTS: tuple[Basis, ...] = get_args(Basis)


@dataclass(frozen=True, slots=True, order=True)
class Vote:
    """How many sources give an entity this name and class, on this basis. No class is the empty string."""

    name: str
    class_name: str
    basis: Basis
    sources: int = 1


@dataclass(frozen=True, slots=True)
class EntityShare:
    votes: tuple[Vote, ...]
    aliases: tuple[str, ...] = ()

    @staticmethod
    def of(entity: Entity) -> EntityShare:
        return EntityShare((Vote(entity.name, entity.class_name or "", entity.basis),), entity.aliases)

    @staticmethod
    def merge(shares: Sequence[EntityShare]) -> EntityShare:
        tally: Counter[Vote] = Counter()
        for share in shares:
            for vote in share.votes:
                tally[Vote(vote.name, vote.class_name, vote.basis)] += vote.sources
        votes = sorted(Vote(vote.name, vote.class_name, vote.basis, count) for vote, count in tally.items())
        return EntityShare(tuple(votes), tuple(sorted({alias for share in shares for alias in share.aliases})))

    @property
    def name(self) -> str:
        return _winner((vote.name, vote.sources) for vote in self.votes)

    @property
    def other_names(self) -> list[str]:
        return sorted({*self.aliases, *(vote.name for vote in self.votes)} - {self.name})

    @property
    def class_name(self) -> str | None:
        """The user's word, then the text's evidence, then the tagger's; among equals, that of most sources."""
        for basis in _WEIGHTS:
            if votes := [(v.class_name, v.sources) for v in self.votes if v.basis == basis and v.class_name]:
                return _winner(votes)
        return None


@dataclass(frozen=True, slots=True)
class Claim:
    """An attribute, with the confidence of the surest statement that gave it."""

    attribute: Attribute
    confidence: float


@dataclass(frozen=True, slots=True)
class StatementShare:
    """`subject` and `object` are the `kg_id`s of entities; a statement has an object or a value."""

    predicate: str
    subject: str
    confidence: float
    object: str | None = None
    value: Value | None = None
    claims: tuple[Claim, ...] = ()
    wikidata: str | None = None
    iri: str | None = None

    @staticmethod
    def of(statement: Statement, entities: dict[str, str]) -> StatementShare:
        return StatementShare(
            statement.predicate,
            entities[statement.subject.entity or ""],
            statement.confidence,
            entities.get(statement.object.entity or ""),
            statement.object.value,
            tuple(Claim(attribute, statement.confidence) for attribute in statement.attributes),
            statement.wikidata,
            statement.iri,
        )

    @staticmethod
    def merge(shares: Sequence[StatementShare]) -> StatementShare:
        """Where shares disagree about an attribute, the surest wins, and then the most precise."""
        claims = sorted((claim for share in shares for claim in share.claims), key=_strength)
        return replace(
            shares[0],
            confidence=max(share.confidence for share in shares),
            claims=tuple({claim.attribute.name: claim for claim in claims}.values()),
            wikidata=min((share.wikidata for share in shares if share.wikidata), default=None),
            iri=min((share.iri for share in shares if share.iri), default=None),
        )

    @property
    def attributes(self) -> tuple[Attribute, ...]:
        return tuple(claim.attribute for claim in self.claims)


Share = EntityShare | StatementShare


def _winner(votes: Iterable[tuple[str, int]]) -> str:
    tally: Counter[str] = Counter()
    for choice, count in votes:
        tally[choice] += count
    return min(tally, key=lambda choice: (-tally[choice], -len(choice), choice))


def _strength(claim: Claim) -> tuple[str, bool, float, int, str, str]:
    attribute, value = claim.attribute, claim.attribute.value
    return attribute.name, attribute.distinguishing, claim.confidence, len(value.text), value.text, value.datatype
