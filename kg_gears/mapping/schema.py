"""A mapping, once read: the classes of entities, the predicates between them, and the rules that find each."""

from __future__ import annotations

from dataclasses import dataclass

from kg_gears.language.lexicon import word_set

# Stands where a class would, for an object that is a value and not an entity.
DATE = "date"
# Places in a fact that are named by meaning, so that one rule covers both voices. The rest are prepositions.
AGENT, PATIENT, COMPLEMENT = "agent", "patient", "complement"
PREPOSITIONS = word_set(
    "about above across after against along alongside among around as at before behind below beside between beyond by "
    "during for from in inside into like near of off on onto outside over since through throughout to toward towards "
    "under until upon via with within without"
)


@dataclass(frozen=True, slots=True)
class EntityClass:
    """`tags` are the name tagger's labels for it; `nouns` are the words with which a text calls something one."""

    name: str
    tags: tuple[str, ...] = ()
    nouns: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Rule:
    """`subject` and `object` list the places in a fact where the statement's ends may be.

    `implies` names the ends whose class the verb itself shows. `unless` lists places that change the verb's sense.
    """

    verbs: tuple[str, ...]
    subject: tuple[str, ...] = (AGENT,)
    object: tuple[str, ...] = (PATIENT,)
    voice: str | None = None
    implies: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Predicate:
    """`subject` and `object` list the classes that its ends may have; none means any."""

    name: str
    rules: tuple[Rule, ...]
    subject: tuple[str, ...] = ()
    object: tuple[str, ...] = ()
    symmetric: bool = False
    wikidata: str | None = None
    iri: str | None = None


@dataclass(frozen=True, slots=True)
class Schema:
    classes: tuple[EntityClass, ...]
    predicates: tuple[Predicate, ...]
