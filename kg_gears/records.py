"""The immutable records that pass between stages. Every offset counts code points in the source's text."""

from __future__ import annotations

import hashlib
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from kg_gears.corrections import Curated, Signature

Status = Literal["resolved", "unresolved", "non-anaphoric"]
Kind = Literal["nominative", "objective", "possessive", "reflexive", "relative", "noun-phrase", "speaker"]
Modality = Literal["asserted", "possible", "hypothetical", "intended", "reported", "questioned"]
Basis = Literal["user", "text", "verb", "tagger", "none"]
# The `resolver` of a resolution that a correction gave.
USER = "user"


@dataclass(frozen=True, slots=True)
class Place:
    """The page and the section that a source's text is in, from `start` to the next place. Pages count from 1."""

    start: int
    page: int | None = None
    section: str | None = None


@dataclass(frozen=True, slots=True)
class Source:
    """One document. `id` is how output names it; `uri` is where it was read from.

    The text of a `paper` opens with its title as one paragraph, and its authors, if any, as the next.
    """

    id: str
    text: str
    uri: str = ""
    title: str | None = None
    authors: tuple[str, ...] = ()
    doi: str | None = None
    places: tuple[Place, ...] = ()
    paper: bool = False

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()

    def place_at(self, offset: int) -> Place:
        index = bisect_right(self.places, offset, key=lambda place: place.start)
        return self.places[index - 1] if index else Place(0)


class Token(NamedTuple):
    """One word. `text` is tidied (straight quotes), so it may differ from the source at `start:end`.

    `pos` is a Universal tag, `tag` a Penn tag and `dep` one of spaCy's English labels, whatever the parser.
    `head` indexes the sentence's tokens; the root's is -1.
    """

    text: str
    start: int
    end: int
    lemma: str
    pos: str
    tag: str
    head: int
    dep: str


class Name(NamedTuple):
    """The name tagger's finding: tokens `first:stop` of a sentence, with an OntoNotes label such as PERSON."""

    first: int
    stop: int
    label: str


class Tree(NamedTuple):
    """A Penn constituent over tokens `first:stop` of a sentence. A word is a childless tree labelled with its tag."""

    label: str
    first: int
    stop: int
    children: tuple[Tree, ...] = ()

    def walk(self) -> Iterator[Tree]:
        """This tree and all below it, in reading order."""
        stack = [self]
        while stack:
            tree = stack.pop()
            yield tree
            stack.extend(reversed(tree.children))


@dataclass(frozen=True, slots=True)
class Sentence:
    """At least one token, none of them white space, with exactly one root."""

    tokens: tuple[Token, ...]
    tree: Tree
    names: tuple[Name, ...] = ()

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def end(self) -> int:
        return self.tokens[-1].end


@dataclass(frozen=True, slots=True)
class Analysis:
    """A source's text and its parsed sentences."""

    text: str
    sentences: tuple[Sentence, ...]

    def sentence_at(self, offset: int) -> int:
        """The index of the sentence that holds `offset`."""
        return max(0, bisect_right(self.sentences, offset, key=lambda sentence: sentence.start) - 1)


@dataclass(frozen=True, slots=True)
class Mention:
    """A phrase as the source has it. `head` is where its head word starts."""

    text: str
    start: int
    end: int
    head: int


@dataclass(frozen=True, slots=True)
class Rival:
    """A candidate that lost, and why. Only resolvers that score their candidates give a probability."""

    mention: Mention
    reason: str
    probability: float | None = None


@dataclass(frozen=True, slots=True)
class Resolution:
    """The verdict on one anaphor, known within its source by `anaphor.start`.

    `antecedent` may be another anaphor, the previous link of the chain. `referents` is the chain's end: empty
    unless resolved, and several only for a split antecedent. A `bound` pronoun ("every speaker … his") has a
    referent but does not stand for it, so nothing is put in its place. Where a scoring resolver differs from
    the GEARS rules, `by_rules` is what they alone would have given: a referent's text, or a status.

    One that a `correction` gave or reached through its chain keeps the resolver's own as `machine`.
    """

    anaphor: Mention
    kind: Kind
    status: Status
    resolver: str
    rule: str
    confidence: float
    antecedent: Mention | None = None
    referents: tuple[Mention, ...] = ()
    rivals: tuple[Rival, ...] = ()
    bound: bool = False
    by_rules: str | None = None
    correction: Signature | None = None
    machine: Resolution | None = None

    @property
    def referent(self) -> Mention | None:
        return self.referents[0] if self.referents else None

    @property
    def verdict(self) -> str:
        """Its referents in words, or else its status."""
        return " and ".join(" ".join(referent.text.split()) for referent in self.referents) or self.status

    @property
    def corrected(self) -> bool:
        """Whether the user gave it, or changed its referent by way of its chain."""
        return self.machine is not None and (self.resolver == USER or self.referents != self.machine.referents)


@dataclass(frozen=True, slots=True)
class Argument:
    """A fact's subject, object or qualifier. The span is where the sentence has it; `text` has referents put in.

    `role` is "subject", "object", or a qualifier's own, such as its preposition. `stands_for` is the phrase that
    it names where that lies elsewhere: a pronoun's referent, or one member of it. `resolutions` holds the anaphor
    starts that it rests on. `entity` is an `Entity.key`, set by the mapping stage.
    """

    text: str
    start: int
    end: int
    head: int
    role: str
    stands_for: Mention | None = None
    resolutions: tuple[int, ...] = ()
    entity: str | None = None


@dataclass(frozen=True, slots=True)
class Relation:
    """A fact's verb group. `lemma` is the main verb with its particle or preposition; `head` is where it starts."""

    text: str
    lemma: str
    head: int
    passive: bool = False


@dataclass(frozen=True, slots=True)
class Fact:
    """What one sentence says, in its own words. `construction` names the rule that found it.

    `rejection` is the correction that rejects it, and `overruled` one that rejects a statement that it would support.
    """

    subject: Argument
    relation: Relation
    object: Argument | None
    qualifiers: tuple[Argument, ...]
    confidence: float
    extractor: str
    construction: str
    negated: bool = False
    modality: Modality = "asserted"
    attributed_to: str | None = None
    rejection: Signature | None = None
    overruled: Signature | None = None

    @property
    def words(self) -> str:
        return " · ".join([self.subject.text, self.relation.text, *(argument.text for argument in self.arguments[1:])])

    @property
    def arguments(self) -> tuple[Argument, ...]:
        return (self.subject, *([self.object] if self.object else []), *self.qualifiers)

    @property
    def resolutions(self) -> tuple[int, ...]:
        """The starts of the anaphors that it rests on."""
        return tuple(sorted({start for argument in self.arguments for start in argument.resolutions}))

    def holds(self, min_confidence: float) -> bool:
        """Whether it may become an edge."""
        return (
            not (self.negated or self.rejection) and self.modality == "asserted" and self.confidence >= min_confidence
        )


@dataclass(frozen=True, slots=True)
class Entity:
    """A thing spoken of, as one source knows it.

    A `shared` entity is the same in every source that has its `key`; any other belongs to its source. `named` is
    false for a description such as "the company". `class_name` is this source's vote, and `basis` its weight.
    `link` is the curated node that a correction says it is.
    """

    key: str
    name: str
    class_name: str | None
    basis: Basis
    named: bool
    shared: bool
    aliases: tuple[str, ...] = ()
    link: Curated | None = None


@dataclass(frozen=True, slots=True)
class Value:
    """A literal. Dates are ISO 8601, as precise as the text: "1910", "1910-06" or "1910-06-22"."""

    text: str
    datatype: Literal["string", "year", "month", "date", "integer", "decimal"] = "string"


@dataclass(frozen=True, slots=True)
class Term:
    """One end of a statement, an `Entity.key` or a value, with the place where the source names it."""

    start: int
    end: int
    entity: str | None = None
    value: Value | None = None


@dataclass(frozen=True, slots=True)
class Attribute:
    """Something said of a statement, such as its date. Distinguishing ones are part of its identity."""

    name: str
    value: Value
    distinguishing: bool = False


@dataclass(frozen=True, slots=True)
class Statement:
    """What the schema says. `facts` indexes the source's facts; `iri` is the predicate in RDF, if it has one.

    Where `is_property`, the object is a value that sinks also write on the subject's node, under the predicate's name.
    `held_back` says why it fails the user's schema, and so is not published.
    """

    predicate: str
    subject: Term
    object: Term
    facts: tuple[int, ...]
    confidence: float
    attributes: tuple[Attribute, ...] = ()
    wikidata: str | None = None
    iri: str | None = None
    is_property: bool = False
    held_back: str | None = None


@dataclass(frozen=True, slots=True)
class Findings:
    """All that the stages have found in one source.

    `referent_entities` gives, by anaphor start, the keys of the entities that a resolution refers to.
    `corrections` has the ids of those that were applied.
    """

    source: Source
    analysis: Analysis
    resolutions: tuple[Resolution, ...] = ()
    resolved_text: str = ""
    facts: tuple[Fact, ...] = ()
    entities: tuple[Entity, ...] = ()
    statements: tuple[Statement, ...] = ()
    referent_entities: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    corrections: tuple[str, ...] = ()
