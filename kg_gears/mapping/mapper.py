"""The mapping stage."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from kg_gears.fingerprints import fingerprint, rules
from kg_gears.mapping.conformance import checked, fitted
from kg_gears.mapping.entities import Entities
from kg_gears.mapping.evidence import Classifier
from kg_gears.mapping.graphbrain import read_domain
from kg_gears.mapping.matching import Matcher
from kg_gears.mapping.reader import read_mapping
from kg_gears.mapping.statements import statements_of
from kg_gears.records import Argument, Fact, Findings
from kg_gears.settings import Settings


class Mapper:
    """Finds a source's entities and statements. Building one reads and checks the mapping."""

    def __init__(self, settings: Settings, min_confidence: float) -> None:
        self._schema = read_mapping(settings.mapping)
        self._domain = read_domain(Path(settings.schema).expanduser()) if settings.schema else None
        if self._domain:
            self._schema = fitted(self._schema, self._domain)
        self._min_confidence = min_confidence
        self._classifier = Classifier(self._schema.classes)
        self._matcher = Matcher(self._schema.predicates)

    @property
    def fingerprint(self) -> str:
        """It follows what the mapping says, so a moved file or a new comment makes nothing stale."""
        return fingerprint(rules("mapping", "extraction", "language"), self._schema, self._domain, self._min_confidence)

    def map(self, findings: Findings) -> Findings:
        entities = Entities(findings, self._classifier)
        facts = tuple(_with_entities(fact, entities) for fact in findings.facts)
        referents = {r.anaphor.start: keys for r in findings.resolutions if (keys := entities.keys_of(r))}
        statements = statements_of(findings, self._matcher, entities, self._min_confidence)
        if self._domain:
            statements = checked(statements, entities.all(), self._domain)
        return replace(
            findings, facts=facts, entities=entities.all(), statements=statements, referent_entities=referents
        )


def _with_entities(fact: Fact, entities: Entities) -> Fact:
    def bind(argument: Argument) -> Argument:
        return replace(argument, entity=entities.key_of(argument))

    object_ = bind(fact.object) if fact.object else None
    return replace(fact, subject=bind(fact.subject), object=object_, qualifiers=tuple(map(bind, fact.qualifiers)))
