"""Turns the facts that hold into statements."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kg_gears.mapping.dates import read_date
from kg_gears.mapping.entities import Entities
from kg_gears.mapping.matching import Match, Matcher
from kg_gears.mapping.schema import DATE
from kg_gears.records import Argument, Fact, Statement, Term


def statements_of(
    facts: Sequence[Fact], text: str, matcher: Matcher, entities: Entities, min_confidence: float
) -> tuple[Statement, ...]:
    """One for each distinct thing said, with every fact that says it."""
    found = [
        (index, match, ends)
        for index, fact in enumerate(facts)
        if fact.holds(min_confidence)
        for match in matcher.matches(fact)
        if (ends := _ends(match, text, entities))
    ]
    statements: dict[object, Statement] = {}
    for index, match, (subject, object_) in found:
        # Only now, so that no match depends on which came before it.
        for key, classes in _implications(match, subject, object_):
            entities.named.imply(key, classes)
        predicate, confidence = match.predicate, facts[index].confidence
        if predicate.symmetric and str(object_.entity) < str(subject.entity):
            subject, object_ = object_, subject
        first = statements.setdefault(
            identity := (predicate.name, subject.entity, object_.entity, object_.value),
            Statement(predicate.name, subject, object_, (index,), confidence, (), predicate.wikidata, predicate.iri),
        )
        if index != first.facts[-1]:
            best = max(first.confidence, confidence)
            statements[identity] = replace(first, facts=(*first.facts, index), confidence=best)
    return tuple(statements.values())


def _ends(match: Match, text: str, entities: Entities) -> tuple[Term, Term] | None:
    predicate, rule = match.predicate, match.rule
    subject = _entity_end(match.subject, predicate.subject, "subject" in rule.implies, entities)
    if DATE in predicate.object:
        object_ = read_date(text, match.object.start, match.object.head)
    else:
        object_ = _entity_end(match.object, predicate.object, "object" in rule.implies, entities)
    return (subject, object_) if subject and object_ and subject.entity != object_.entity else None


def _entity_end(argument: Argument, classes: Sequence[str], implied: bool, entities: Entities) -> Term | None:
    term = entities.named_term(argument)
    return term if term and term.entity and entities.named.admits(term.entity, classes, implied=implied) else None


def _implications(match: Match, subject: Term, object_: Term) -> Iterator[tuple[str, Sequence[str]]]:
    for end, term, classes in (
        ("subject", subject, match.predicate.subject),
        ("object", object_, match.predicate.object),
    ):
        if term.entity and end in match.rule.implies:
            yield term.entity, classes
