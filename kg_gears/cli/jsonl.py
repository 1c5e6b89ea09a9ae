"""The JSON Lines form of a source's findings. Programs rely on it: add keys, but change none."""

from __future__ import annotations

import json
import re
from dataclasses import asdict
from typing import Any

from kg_gears.records import Argument, Entity, Fact, Findings, Mention, Resolution, Statement, Term

Json = dict[str, Any]

# JSON lets these stand unescaped, but terminals obey some and `str.splitlines` breaks at others.
_UNSAFE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def line(record: Json) -> str:
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(record, ensure_ascii=False)) + "\n"


def resolved(findings: Findings) -> Json:
    source = findings.source
    details = {"authors": source.authors, "doi": source.doi, "places": [asdict(place) for place in source.places]}
    return {
        "id": source.id,
        "title": source.title,
        **{name: value for name, value in details.items() if value},
        "text": source.text,
        "resolved_text": findings.resolved_text,
        "resolutions": [{"id": f"r{n}", **_resolution(r)} for n, r in enumerate(findings.resolutions, 1)],
    }


def extracted(findings: Findings) -> Json:
    resolution_ids = {resolution.anaphor.start: f"r{n}" for n, resolution in enumerate(findings.resolutions, 1)}
    entity_ids = {entity.key: f"e{n}" for n, entity in enumerate(findings.entities, 1)}
    entities = {entity.key: entity for entity in findings.entities}
    return resolved(findings) | {
        "facts": [{"id": f"f{n}", **_fact(f, resolution_ids, entity_ids)} for n, f in enumerate(findings.facts, 1)],
        "statements": [_statement(statement, entities) for statement in findings.statements],
        "entities": [{"id": entity_ids[e.key], "name": e.name, "class": e.class_name} for e in findings.entities],
    }


def _mention(mention: Mention | None) -> Json | None:
    return {"text": mention.text, "start": mention.start, "end": mention.end, "head": mention.head} if mention else None


def _resolution(resolution: Resolution) -> Json:
    anaphor = resolution.anaphor
    return {
        "status": resolution.status,
        "kind": resolution.kind,
        "resolver": resolution.resolver,
        "rule": resolution.rule,
        "confidence": resolution.confidence,
        "anaphor": {"text": anaphor.text, "start": anaphor.start, "end": anaphor.end},
        "antecedent": _mention(resolution.antecedent),
        "referent": _mention(resolution.referent),
        **({"referents": [_mention(part) for part in resolution.referents]} if len(resolution.referents) > 1 else {}),
        "bound": resolution.bound,
        "by_rules": resolution.by_rules,
        "rivals": [
            {**(_mention(rival.mention) or {}), "reason": rival.reason, "probability": rival.probability}
            for rival in resolution.rivals
        ],
    }


def _fact(fact: Fact, resolution_ids: dict[int, str], entity_ids: dict[str, str]) -> Json:
    def argument(it: Argument) -> Json:
        return {"text": it.text, "start": it.start, "end": it.end, "entity": it.entity and entity_ids[it.entity]}

    return {
        "confidence": fact.confidence,
        "negated": fact.negated,
        "modality": fact.modality,
        "attributed_to": fact.attributed_to,
        "subject": argument(fact.subject),
        "relation": {"text": fact.relation.text, "lemma": fact.relation.lemma},
        "object": argument(fact.object) if fact.object else None,
        "qualifiers": [argument(qualifier) | {"role": qualifier.role} for qualifier in fact.qualifiers],
        "resolutions": [resolution_ids[start] for start in fact.resolutions],
    }


def _statement(statement: Statement, entities: dict[str, Entity]) -> Json:
    def term(it: Term) -> Json:
        span = {"start": it.start, "end": it.end}
        if it.value:
            return {"name": it.value.text, "class": None, "value": it.value.text, "datatype": it.value.datatype, **span}
        entity = entities[it.entity or ""]
        return {"name": entity.name, "class": entity.class_name, **span}

    return {
        "predicate": statement.predicate,
        "wikidata": statement.wikidata,
        "confidence": statement.confidence,
        "facts": [f"f{index + 1}" for index in statement.facts],
        "subject": term(statement.subject),
        "object": term(statement.object),
        "attributes": {attribute.name: attribute.value.text for attribute in statement.attributes},
        "held_back": statement.held_back,
    }
