"""Statements against DocRED's Wikidata facts."""

from __future__ import annotations

from collections.abc import Iterator

from kg_gears.evaluation.clusters import Span, overlap
from kg_gears.evaluation.gold import GoldText
from kg_gears.evaluation.measures.protocol import Figures, Mark, Mistake, Tally
from kg_gears.evaluation.measures.rates import matched, percent
from kg_gears.records import Findings, Term

# A gold entity's index, or the words of a term that is none of them.
End = int | str
Edge = tuple[End, str, End]

_PROPERTIES = {
    "P19": "birth place", "P20": "death place", "P569": "birth date", "P570": "death date", "P26": "spouse",
    "P22": "father", "P25": "mother", "P40": "child", "P3373": "sibling", "P69": "educated at", "P108": "employer",
    "P463": "member of", "P102": "party", "P54": "sports team", "P166": "award", "P112": "founder",
    "P571": "inception", "P159": "headquarters", "P749": "parent organisation", "P178": "developer",
    "P176": "manufacturer", "P50": "author", "P57": "director", "P86": "composer", "P175": "performer",
    "P577": "publication date", "P123": "publisher", "P264": "record label",
}  # fmt: skip
_PARENT, _CHILD, _MUTUAL = ("P22", "P25"), "P40", ("P26", "P3373")
_SAME_ENTITY = 0.5


def judge(gold: GoldText, findings: Findings) -> Iterator[Mark]:
    entity_of = {span: index for index, mentions in enumerate(gold.entities) for span in mentions}

    def end(term: Term) -> End:
        shares = {mention: overlap(mention, (term.start, term.end)) for mention in entity_of}
        closest = max(shares, key=shares.__getitem__, default=None)
        return entity_of[closest] if closest and shares[closest] >= _SAME_ENTITY else gold.text[term.start : term.end]

    wanted = {_edge(it.subject, it.property, it.object): it for it in gold.facts if it.property in _PROPERTIES}
    given = {
        _edge(end(it.subject), it.wikidata, end(it.object)): it.object
        for it in findings.statements
        if it.wikidata and it.wikidata in _PROPERTIES
    }
    for edge, fact in wanted.items():
        found, far = edge in given, fact.cross_sentence
        mistake = None if found else Mistake("missed", _place(gold, fact.object), None, _shown(gold, edge))
        yield Mark({"gold": 1, "right": found, "far": far, "far_right": far and found}, mistake)
    for edge, term in given.items():
        mistake = None if edge in wanted else Mistake("wrong", (term.start, term.end), _shown(gold, edge), None)
        yield Mark({"given": 1}, mistake)


def _edge(subject: End, wikidata: str, target: End) -> Edge:
    """One form for the ways of saying the same kinship."""
    if wikidata in _PARENT:
        return target, _CHILD, subject
    if wikidata in _MUTUAL and str(target) < str(subject):
        return target, wikidata, subject
    return subject, wikidata, target


def _place(gold: GoldText, entity: int) -> Span:
    return min(gold.entities[entity], default=(0, 0))


def _shown(gold: GoldText, edge: Edge) -> str:
    subject, target = (it if isinstance(it, str) else gold.text[slice(*_place(gold, it))] for it in edge[::2])
    return f"{subject} · {_PROPERTIES[edge[1]]} · {target}"


def figures(tally: Tally) -> Figures:
    return {**matched(tally), "recall_cross_sentence": percent(tally["far_right"], tally["far"])}
