"""Finds the rules whose verb a fact has, and the arguments that they point to."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kg_gears.mapping.schema import AGENT, COMPLEMENT, PATIENT, PREPOSITIONS, Predicate, Rule
from kg_gears.records import Argument, Fact

# Qualifiers that leave their preposition unsaid: "died 7 June 1954", "MIT, where she taught".
_UNSAID = {"time": ("on", "in"), "where": ("at", "in")}


class Match(NamedTuple):
    predicate: Predicate
    rule: Rule
    subject: Argument
    object: Argument


class Matcher:
    def __init__(self, predicates: Sequence[Predicate]) -> None:
        self._by_verb: dict[str, list[tuple[Predicate, Rule]]] = defaultdict(list)
        for predicate in predicates:
            for rule in predicate.rules:
                for verb in rule.verbs:
                    self._by_verb[verb].append((predicate, rule))

    def matches(self, fact: Fact) -> Iterator[Match]:
        voice = "passive" if fact.relation.passive else "active"
        for verb, preposition in _readings(fact.relation.lemma):
            for predicate, rule in self._by_verb.get(verb, ()):
                places = _places(fact, preposition)
                if rule.voice not in (None, voice) or any(place in rule.unless for place, _ in places):
                    continue
                for subject in (argument for place, argument in places if place in rule.subject):
                    for object_ in (argument for place, argument in places if place in rule.object):
                        yield Match(predicate, rule, subject, object_)


def _readings(lemma: str) -> Iterator[tuple[str, str | None]]:
    """The last word of "take over" is the verb's own; that of "work at" belongs to the object."""
    yield lemma, None
    verb, _, last = lemma.rpartition(" ")
    if last in PREPOSITIONS:
        yield verb, last


def _places(fact: Fact, preposition: str | None) -> list[tuple[str, Argument]]:
    passive = fact.relation.passive
    places = [(PATIENT if passive else AGENT, fact.subject)]
    if fact.object:
        places.append((preposition or (COMPLEMENT if passive else PATIENT), fact.object))
    places += [(place, q) for q in fact.qualifiers for place in _UNSAID.get(q.role, (q.role,))]
    return places + [(AGENT, argument) for place, argument in places if passive and place == "by"]
