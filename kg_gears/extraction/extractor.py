"""The built-in extractor."""

from __future__ import annotations

from collections.abc import Sequence

from kg_gears.fingerprints import rules
from kg_gears.records import Analysis, Argument, Fact, Relation, Resolution, Sentence
from kg_gears.settings import Settings


class ClauseExtractor:
    def __init__(self, settings: Settings) -> None:
        self.fingerprint = rules("extraction", "language")

    def extract(self, analysis: Analysis, resolutions: Sequence[Resolution]) -> tuple[Fact, ...]:
        resolved = {r.anaphor.start: r for r in resolutions if r.referent and not r.bound}

        def argument(sentence: Sentence, index: int, role: str) -> Argument:
            first, token = index, sentence.tokens[index]
            while first and sentence.tokens[first - 1].dep in ("compound", "amod"):
                first -= 1
            start = sentence.tokens[first].start
            if (r := resolved.get(start)) and r.referent:
                return Argument(r.referent.text, start, token.end, token.start, role, r.referent, (start,))
            return Argument(analysis.text[start : token.end], start, token.end, token.start, role)

        facts = []
        for sentence in analysis.sentences:
            child = {(token.head, token.dep): i for i, token in enumerate(sentence.tokens)}
            for i, verb in enumerate(sentence.tokens):
                if (i, "nsubj") not in child:
                    continue
                lemma, target = verb.lemma, child.get((i, "dobj"))
                if target is None and (i, "prep") in child:
                    lemma += " " + sentence.tokens[child[i, "prep"]].lemma
                    target = child.get((child[i, "prep"], "pobj"))
                subject = argument(sentence, child[i, "nsubj"], "subject")
                object_ = None if target is None else argument(sentence, target, "object")
                confidence = min([0.9, *(resolved[start].confidence for start in subject.resolutions)])
                relation = Relation(verb.text, lemma, verb.start)
                facts.append(Fact(subject, relation, object_, (), confidence, "clauses", "clause", (i, "neg") in child))
        return tuple(facts)
