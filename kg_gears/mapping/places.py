"""The phrases of a fact, by the names that rules give them: `agent`, `in`, `patient.of`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from kg_gears.extraction.binding import Binder, referents_of
from kg_gears.extraction.coordination import is_disjunction, members
from kg_gears.extraction.descriptions import instances
from kg_gears.extraction.polarity import is_excluded, is_negative
from kg_gears.language.phrases import conjuncts, core
from kg_gears.language.words import Word
from kg_gears.mapping.evidence import predicate_noun
from kg_gears.mapping.schema import AGENT, APPOSITION, COMPLEMENT, DEFINITION, MODIFIER, OWNER, PATIENT, PREPOSITIONS
from kg_gears.records import Argument, Fact, Findings

# Qualifiers that leave their preposition unsaid: "died 7 June 1954", "MIT, where she taught".
_UNSAID = {"time": ("on", "in"), "where": ("at", "in")}
_MODIFIERS = ("compound", "nmod", "amod", "nummod")


def readings(lemma: str) -> Iterator[tuple[str, str | None]]:
    """The last word of "take over" is the verb's own; that of "work at" belongs to the object."""
    yield lemma, None
    verb, _, last = lemma.rpartition(" ")
    if last in PREPOSITIONS:
        yield verb, last


def places_of(fact: Fact, preposition: str | None) -> list[tuple[str, Argument]]:
    """A fact's arguments, where `preposition` is the one that its relation ends in."""
    passive = fact.relation.passive
    places = [(PATIENT if passive else AGENT, fact.subject)]
    if fact.object:
        places.append((preposition or (COMPLEMENT if passive else PATIENT), fact.object))
    places += [(place, q) for q in fact.qualifiers for place in _UNSAID.get(q.role, (q.role,))]
    return places + [(AGENT, argument) for place, argument in places if passive and place == "by"]


class Reach:
    """Reaches the phrases inside a source's arguments, with referents put in."""

    def __init__(self, findings: Findings) -> None:
        self._text, self._binder = findings.analysis.text, Binder(findings.analysis, findings.resolutions)
        self._owners = {r.anaphor.start: r for r in findings.resolutions if r.kind == "possessive"}
        self.words, self.confidence = self._binder.words, self._binder.confidence

    def inside(self, argument: Argument, step: str) -> list[Argument]:
        found = []
        for word in _step(self.words.at((argument.stands_for or argument).head), step):
            words = word.subtree() if word.name_label == "DATE" and step != MODIFIER else core(word)
            phrases = self._binder.bind(words[0].start, words[-1].end, word.start, step)
            if step == OWNER and word.start in self._owners:
                owners = referents_of(self._owners[word.start], self.words, self._text)
                phrases = [replace(phrases[0], stands_for=owner) for owner in owners]
            found += phrases
        return found

    def instances(self, argument: Argument) -> list[Argument]:
        """The names that a plural such as "the actors Ann and Bob" covers; or else the phrase itself.

        A subject stays whole, since its members might pair off with another list.
        """
        names = instances(self.words.at(argument.head)) if argument.role != "subject" else []
        spans = [(core(name), name) for name in names]
        found = [self._binder.bind(words[0].start, words[-1].end, name.start, argument.role) for words, name in spans]
        return [phrase for phrases in found for phrase in phrases] or [argument]


def modifiers_of(head: Word) -> list[Word]:
    """The words before a noun that describe it, and those that describe them."""
    found = [head]
    for word in found:
        found += [c for c in word.children if c.i < head.i and (c.dep in _MODIFIERS or c.dep == "conj")]
    return found[1:]


def _step(head: Word, step: str) -> Iterator[Word]:
    if step == MODIFIER:
        # The words of a name are one modifier, and a name has none of its own words as modifiers.
        yield from (word for word in modifiers_of(head) if not _is_inside_name(word))
        return
    if step == DEFINITION:
        # A referent may be the defining noun itself.
        copula = head.head if head.dep in ("nsubj", "attr") else None
        yield from filter(None, [copula and predicate_noun(copula)])
        return
    if step in (OWNER, APPOSITION):
        firsts = head.children_of("poss" if step == OWNER else "appos")
    else:
        links = [link for first in head.children_of("prep", "agent") for link in conjuncts(first)]
        firsts = [word for link in links if link.lower == step for word in link.children_of("pobj")]
    for first in firsts:
        if not is_disjunction(listed := members(first)):
            yield from (word for word in listed if not is_negative(word) and not is_excluded(word))


def _is_inside_name(word: Word) -> bool:
    above = word.head
    return bool(above and word.dep != "conj" and word.name_label and word.name_label == above.name_label)
