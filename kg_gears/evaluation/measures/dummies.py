"""Whether the verdict `non-anaphoric` falls on each "it" that refers to nothing, and on no other."""

from __future__ import annotations

from collections.abc import Iterator

from kg_gears.evaluation.gold import GoldText
from kg_gears.evaluation.measures.pronouns import pronouns_in, verdicts
from kg_gears.evaluation.measures.protocol import Mark, Mistake
from kg_gears.evaluation.measures.rates import matched
from kg_gears.records import Findings

figures = matched


def judge(gold: GoldText, findings: Findings) -> Iterator[Mark]:
    # There an "it" in no cluster may only be of a kind that was not labelled.
    if gold.partial and not gold.sparse:
        return
    referring = {span for cluster in gold.clusters for span in cluster} - gold.expletives
    answers = verdicts(findings)
    for span, form in pronouns_in(gold.text):
        if form == "it" and (not gold.sparse or span in referring or span in gold.non_anaphoric):
            status = answers[span[0]].status if span[0] in answers else None
            dummy, marked = span not in referring, status == "non-anaphoric"
            mistake = Mistake("missed" if dummy else "wrong", span, status, "non-anaphoric" if dummy else "anaphoric")
            yield Mark(
                {"gold": dummy, "given": marked, "right": dummy and marked}, None if dummy == marked else mistake
            )
