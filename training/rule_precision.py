"""Counts how often each rule is right, and writes the table that the rule-based resolvers take confidence from.

python -m training.rule_precision gum-train.jsonl litbank-train.jsonl
"""

from __future__ import annotations

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from kg_gears.evaluation.clusters import Clusters
from kg_gears.evaluation.gold import GoldText, read_gold
from kg_gears.evaluation.parses import parsed
from kg_gears.resolution import precision
from kg_gears.resolution.discourse import Discourse
from kg_gears.resolution.gears import Gears
from kg_gears.resolution.paper import Hobbs, HobbsPlus, HobbsPlusAgreement
from kg_gears.resolution.verdicts import Verdict, Verdicts
from kg_gears.settings import Settings


def outcomes(gold: GoldText, discourse: Discourse, verdicts: Verdicts) -> Iterator[tuple[Verdict, bool]]:
    clusters = Clusters(gold.text, gold.clusters)
    expletives = gold.expletives
    for verdict in verdicts.values():
        span = verdict.anaphor.head.start, verdict.anaphor.head.end
        # LitBank labels only people and places, so the few of its "it" that count would mislead.
        if gold.partial and (span not in clusters.of or verdict.anaphor.form == "it"):
            continue
        if verdict.dummy:
            yield verdict, span not in clusters.of or span in expletives
        elif verdict.referents:
            yield verdict, clusters.agrees(span, discourse.mention(verdict.referents[0]))


def main(files: list[Path]) -> None:
    resolvers = [kind(Settings()) for kind in (Hobbs, HobbsPlus, HobbsPlusAgreement, Gears)]
    counts: dict[str, dict[str, list[int]]] = {resolver.name: defaultdict(lambda: [0, 0]) for resolver in resolvers}
    # Noncommercial texts are left out, so that anyone may use the result.
    for gold, analysis in parsed(gold for gold in read_gold(files) if not gold.noncommercial):
        discourse = Discourse(analysis)
        for resolver in resolvers:
            for verdict, right in outcomes(gold, discourse, resolver.decide(discourse)):
                for case in precision.cases(verdict):
                    counts[resolver.name][case][0] += right
                    counts[resolver.name][case][1] += 1
    # One case a line, so that a change to a rule shows in the diff.
    blocks = (
        f'"{name}": {{\n' + ",\n".join(f'  "{case}": {json.dumps(n)}' for case, n in sorted(cases.items())) + "\n}"
        for name, cases in counts.items()
    )
    precision.TABLE.write_text("{" + ",\n".join(blocks) + "}\n", "utf-8")


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]]) if sys.argv[1:] else sys.exit(__doc__)
