"""Reads and checks a mapping file."""

from __future__ import annotations

import re
from collections.abc import Collection
from pathlib import Path

from kg_gears.errors import MappingError
from kg_gears.language.lexicon import word_set
from kg_gears.mapping.schema import AGENT, COMPLEMENT, DATE, PATIENT, PREPOSITIONS, EntityClass, Predicate, Rule, Schema
from kg_gears.mapping.yaml_file import Entry, read_yaml
from kg_gears.resources import MAPPINGS

_TAGS = word_set("PERSON ORG GPE LOC FAC PRODUCT WORK_OF_ART EVENT LAW LANGUAGE NORP")
_PLACES = PREPOSITIONS | {AGENT, PATIENT, COMPLEMENT}
# Classes become labels and predicates relationship types, beside those that hold the provenance.
_RESERVED = word_set(
    f"{DATE} Entity Source Passage Fact Resolution Statement IN SUBJECT OBJECT QUALIFIER STATED_IN DEPENDS_ON "
    "ANAPHOR_IN REFERENT_IN REFERS_TO VIA SUPPORTED_BY RELATED"
)


def read_mapping(name: str) -> Schema:
    """The shipped mapping called `name`, or else the one in the file of that name."""
    fields = read_yaml(_locate(name), "the mapping").fields(("classes", "predicates"), required=["predicates"])
    declared = fields.get("classes") or read_yaml(_locate("default"), "the mapping").table()["classes"]
    classes = _classes(declared)
    names = [entity_class.name for entity_class in classes]
    return Schema(classes, tuple(_predicate(entry, names) for entry in fields["predicates"].table().values()))


def _locate(name: str) -> Path:
    shipped = {path.stem: path for path in MAPPINGS.glob("*.yaml")}
    path = shipped.get(name) or Path(name).expanduser()
    if not path.is_file():
        choices = ", ".join(sorted(shipped))
        raise MappingError(f"There is no mapping {name!r}. Give the path of a YAML file, or one of: {choices}.")
    return path


def _classes(declared: Entry) -> tuple[EntityClass, ...]:
    classes = []
    owners: dict[str, str] = {}
    for entry in declared.table().values():
        fields = entry.fields(("tags", "nouns"))
        tags = _choices(fields.get("tags"), _TAGS, "a label of the name tagger")
        nouns = _lemmas(fields["nouns"]) if "nouns" in fields else ()
        for sign in (*tags, *nouns):
            if owners.setdefault(sign, entry.name) != entry.name:
                raise entry.mistake(f"{sign!r} belongs to both {owners[sign]} and {entry.name}. Keep it in one.")
        classes.append(EntityClass(_name(entry), tags, nouns))
    return tuple(classes)


def _predicate(entry: Entry, classes: list[str]) -> Predicate:
    fields = entry.fields(("subject", "object", "rules", "symmetric", "wikidata", "iri"), required=["rules"])
    subject = _choices(fields.get("subject"), classes, "a class of this mapping")
    object_ = _choices(fields.get("object"), [*classes, DATE], "a class of this mapping")
    if DATE in object_ and len(object_) > 1:
        raise fields["object"].mistake("an object is either a date or an entity. Make a predicate for each.")
    symmetric = "symmetric" in fields and fields["symmetric"].flag()
    if symmetric and set(subject) != set(object_):
        raise fields["symmetric"].mistake("the ends of a symmetric predicate can swap. Give both the same classes.")
    classed = [end for end, allowed in (("subject", subject), ("object", object_)) if allowed and DATE not in allowed]
    return Predicate(
        _name(entry),
        tuple(_rule(rule, classed) for rule in fields["rules"].items("a rule")),
        subject,
        object_,
        symmetric,
        _matching(fields.get("wikidata"), r"P[1-9][0-9]*", "a Wikidata property, such as P108"),
        _matching(fields.get("iri"), r"[A-Za-z][\w+.-]*:[^\s<>\"{}|\\^`]+", "an IRI, such as https://schema.org/knows"),
    )


def _rule(entry: Entry, classed_ends: list[str]) -> Rule:
    fields = entry.fields(("verb", "subject", "object", "voice", "implies", "unless"), required=["verb"])
    subject, object_, unless = (
        _choices(fields.get(key), _PLACES, "agent, patient, complement or a preposition")
        for key in ("subject", "object", "unless")
    )
    subject, object_ = subject or (AGENT,), object_ or (PATIENT,)
    if shared := sorted(set(subject) & set(object_)):
        raise entry.mistake(f"this rule takes both ends from {shared[0]!r}. Set its 'subject' and 'object' apart.")
    implies = _choices(fields.get("implies"), ("subject", "object"), "an end of a statement")
    for end in implies:
        if end not in classed_ends:
            raise fields["implies"].mistake(f"the predicate's {end} has no class to imply. Give it one.")
    voice = fields["voice"].choice(("active", "passive"), "a voice") if "voice" in fields else None
    return Rule(_lemmas(fields["verb"]), subject, object_, voice, implies, unless)


def _name(entry: Entry) -> str:
    if not entry.name.isidentifier():
        raise entry.mistake(f"{entry.name!r} cannot be a name. Use letters, digits and _, as in worksAt or Person.")
    if entry.name in _RESERVED:
        raise entry.mistake(f"the graph already uses the name {entry.name!r}. Choose another.")
    return entry.name


def _choices(entry: Entry | None, choices: Collection[str], what: str) -> tuple[str, ...]:
    return tuple(item.choice(choices, what) for item in entry.items()) if entry else ()


def _lemmas(entry: Entry) -> tuple[str, ...]:
    for item in entry.items():
        if not re.fullmatch(r"\w+(?:[- ]\w+)*", item.text()):
            raise item.mistake(f"{item.text()!r} is not a plain word. Write several as a list, such as [make, build].")
    return tuple(item.text().lower() for item in entry.items())


def _matching(entry: Entry | None, pattern: str, what: str) -> str | None:
    if entry and not re.fullmatch(pattern, entry.text()):
        raise entry.mistake(f"{entry.text()!r} does not fit here. Give {what}.")
    return entry.text() if entry else None
