"""Scores the statements found in twenty paragraphs on technology, companies and research.

python benchmarks/paragraphs.py FOLDER [RESOLVER]

The labels in paragraphs.jsonl are model-labelled, and were written before the product saw the paragraphs. `stated`
statements count towards recall; `allowed` ones are true but marginal, so they are neither missed nor wrong. A label's
subject and object are parts of names, and its relation is a Wikidata property or a predicate. The texts are not
shipped: FOLDER must hold, at any depth, gum-train.jsonl and the two papers that the labels name.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from kg_gears import Findings, Pipeline, Settings

LABELS = Path(__file__).with_suffix(".jsonl")


def paragraph(folder: Path, source: str, number: int) -> str:
    if source.startswith("GUM_"):
        rows = map(json.loads, next(folder.rglob("gum-train.jsonl")).read_bytes().splitlines())
        return next(row["text"] for row in rows if row["id"] == source).split("\n\n")[number]
    return next(folder.rglob(source)).read_text("utf-8").split("\n\n")[number]


def statements(findings: Findings) -> Iterator[tuple[str, set[str | None], str]]:
    names = {entity.key: " / ".join((entity.name, *entity.aliases)) for entity in findings.entities}
    for found in findings.statements:
        subject, target = (
            term.value.text if term.value else names[term.entity] for term in (found.subject, found.object)
        )
        yield subject, {found.predicate, found.wikidata}, target


def matches(label: list[str], found: tuple[str, set[str | None], str]) -> bool:
    return label[1] in found[1] and all(label[end].casefold() in found[end].casefold() for end in (0, 2))


def main(folder: Path, settings: Settings) -> None:
    pipeline, counts = Pipeline(settings), Counter()
    for row in map(json.loads, LABELS.read_bytes().splitlines()):
        found = list(statements(pipeline.analyse(paragraph(folder, row["source"], row["paragraph"]))))
        wrong = [each for each in found if not any(matches(label, each) for label in row["stated"] + row["allowed"])]
        missed = [label for label in row["stated"] if not any(matches(label, each) for each in found)]
        counts.update(found=len(found), wrong=len(wrong), stated=len(row["stated"]), missed=len(missed))
        for verdict, cases in (("wrong", wrong), ("missed", missed)):
            for case in cases:
                print(f"{row['source']} {row['paragraph']}: {verdict} {case}")
    print(f"precision {1 - counts['wrong'] / max(1, counts['found']):.1%} of {counts['found']} found")
    print(f"recall {1 - counts['missed'] / counts['stated']:.1%} of {counts['stated']} stated")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Settings(resolver=sys.argv[2]) if sys.argv[2:] else Settings())
