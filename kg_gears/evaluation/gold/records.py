"""A text and its labels. Offsets count code points, end exclusive."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from kg_gears.evaluation.clusters import Span

Task = Literal["pronouns", "gap", "triples", "statements"]


class GoldWord(NamedTuple):
    """A word in Universal Dependencies. `head` counts the sentence's words from 1; the root's is 0."""

    start: int
    end: int
    lemma: str
    upos: str
    xpos: str
    head: int
    relation: str


class GoldSentence(NamedTuple):
    """`tree` is in Penn brackets."""

    words: tuple[GoldWord, ...]
    tree: str | None = None


class GapName(NamedTuple):
    span: Span
    corefers: bool


class OpenTuple(NamedTuple):
    """The first argument is the subject."""

    relation: str
    arguments: tuple[str, ...]


class GoldFact(NamedTuple):
    """Two indexes into `entities` and a Wikidata property. `cross_sentence`: no sentence names both."""

    subject: int
    property: str
    object: int
    cross_sentence: bool


@dataclass(frozen=True, slots=True)
class GoldText:
    """`tasks` says what it is labelled for, since no labels may also mean that there was nothing to label.

    Pronouns use `clusters`, which in a `partial` text cover only some kinds of thing, and in a `sparse` one only some
    of a thing's pronouns. There, a pronoun refers to nothing only if it is listed as `non_anaphoric`.
    GAP uses `pronoun` and `names`,
    triples `tuples`, and statements `entities` (each as its mentions) and `facts`.
    """

    id: str
    text: str
    tasks: tuple[Task, ...]
    genre: str | None = None
    noncommercial: bool = False
    partial: bool = False
    sparse: bool = False
    non_anaphoric: tuple[Span, ...] = ()
    clusters: tuple[tuple[Span, ...], ...] = ()
    sentences: tuple[GoldSentence, ...] = ()
    pronoun: Span | None = None
    names: tuple[GapName, ...] = ()
    tuples: tuple[OpenTuple, ...] = ()
    entities: tuple[tuple[Span, ...], ...] = ()
    facts: tuple[GoldFact, ...] = ()

    @property
    def expletives(self) -> frozenset[Span]:
        """The words with the relation `expl`, such as the "it" of "it rains"."""
        words = (word for sentence in self.sentences for word in sentence.words)
        marked = ((word.start, word.end) for word in words if word.relation.partition(":")[0] == "expl")
        return frozenset((*marked, *self.non_anaphoric))
