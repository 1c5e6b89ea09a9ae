"""Gathers one measure's marks, text by text, into its figures overall, by kind and by genre."""

from __future__ import annotations

import random
from collections import defaultdict
from dataclasses import dataclass

from kg_gears.evaluation.bootstrap import Bootstrap, Scores
from kg_gears.evaluation.gold import GoldText
from kg_gears.evaluation.measures.protocol import Measure, Mistake, Tally
from kg_gears.records import Findings

_BEFORE, _AFTER = 200, 80


@dataclass(frozen=True, slots=True)
class ErrorInContext:
    """A mistake at `start:end` of the text `id`, which reads `before`, `text` and `after` there."""

    id: str
    outcome: str
    start: int
    end: int
    before: str
    text: str
    after: str
    given: str | None
    expected: str | None


@dataclass(frozen=True, slots=True)
class Result:
    """`errors` is a sample of the `error_count`."""

    overall: Scores
    by_kind: dict[str, Scores]
    by_genre: dict[str, Scores]
    error_count: int
    errors: tuple[ErrorInContext, ...]


class Scoreboard:
    def __init__(self, measure: Measure) -> None:
        self.measure = measure
        self._texts: list[tuple[str | None, Tally]] = []
        self._kinds: dict[str, list[Tally]] = {kind: [] for kind in measure.kinds}
        self._mistakes: list[tuple[GoldText, Mistake]] = []

    def add(self, gold: GoldText, findings: Findings) -> None:
        tallies: dict[str | None, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for mark in self.measure.judge(gold, findings):
            for group in (None, *mark.kinds):
                for key, count in mark.counts.items():
                    tallies[group][key] += count
            if mark.mistake:
                self._mistakes.append((gold, mark.mistake))
        # A text with nothing to judge would only make an interval look as if it rested on more.
        if None in tallies:
            self._texts.append((gold.genre, tallies[None]))
        for kind in self._kinds.keys() & tallies.keys():
            self._kinds[kind].append(tallies[kind])

    def result(self, bootstrap: Bootstrap, errors: int) -> Result | None:
        """None if no text had anything to judge."""
        if not self._texts:
            return None
        figures = self.measure.figures
        genres: dict[str, list[Tally]] = {}
        if any(genre for genre, _ in self._texts):
            for genre, tally in self._texts:
                genres.setdefault(genre or "unknown", []).append(tally)
        count = len(self._mistakes)
        # At random, since the first few would all come from one text.
        drawn = sorted(random.Random(bootstrap.seed).sample(range(count), min(errors, count)))
        return Result(
            bootstrap.scores([tally for _, tally in self._texts], figures),
            {kind: bootstrap.scores(tallies, figures) for kind, tallies in self._kinds.items() if tallies},
            {genre: bootstrap.scores(genres[genre], figures) for genre in sorted(genres)},
            count,
            tuple(_in_context(*self._mistakes[index]) for index in drawn),
        )


def _in_context(gold: GoldText, mistake: Mistake) -> ErrorInContext:
    text, (start, end) = gold.text, mistake.span
    before, after = text[max(0, start - _BEFORE) : start], text[end : end + _AFTER]
    if len(before) < start:
        before = "… " + before.split(" ", 1)[-1]
    if end + len(after) < len(text):
        after = after.rsplit(" ", 1)[0] + " …"
    words = text[start:end]
    return ErrorInContext(gold.id, mistake.outcome, start, end, before, words, after, mistake.given, mistake.expected)
