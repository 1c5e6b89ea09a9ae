"""The mapping stage."""

from __future__ import annotations

from dataclasses import replace

from kg_gears.fingerprints import fingerprint, rules
from kg_gears.records import Argument, Entity, Findings, Statement, Term
from kg_gears.settings import Settings


class Mapper:
    def __init__(self, settings: Settings, min_confidence: float) -> None:
        self.min_confidence = min_confidence
        self.fingerprint = fingerprint(rules("mapping"), min_confidence)

    def map(self, findings: Findings) -> Findings:
        entities: dict[str, Entity] = {}

        def key(name: str) -> str:
            named = name[:1].isupper()
            entity = Entity(name.casefold(), name, None, "none", named, named and " " in name)
            return entities.setdefault(entity.key, entity).key

        def bind(argument: Argument) -> Argument:
            return replace(argument, entity=key(argument.text))

        def term(argument: Argument) -> Term:
            place = argument.stands_for or argument
            return Term(place.start, place.end, argument.entity)

        facts = tuple(replace(f, subject=bind(f.subject), object=f.object and bind(f.object)) for f in findings.facts)
        statements = tuple(
            Statement("worksAt", term(f.subject), term(f.object), (i,), f.confidence, wikidata="P108")
            for i, f in enumerate(facts)
            if f.object and f.relation.lemma == "work at" and f.holds(self.min_confidence)
        )
        referents = {r.anaphor.start: tuple(key(m.text) for m in r.referents) for r in findings.resolutions}
        return replace(
            findings, facts=facts, entities=tuple(entities.values()), statements=statements, referent_entities=referents
        )
