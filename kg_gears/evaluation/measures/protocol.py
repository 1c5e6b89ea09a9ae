"""The shape that all measures share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from kg_gears.evaluation.clusters import Span
from kg_gears.evaluation.gold.records import GoldText, Task
from kg_gears.records import Findings

# Sums of counts, in which one that was never made reads as 0.
Tally = Mapping[str, float]
# An int is a count, a float a rate, and None a rate of nothing.
Figures = dict[str, int | float | None]


class Mistake(NamedTuple):
    """Where the output and the labels part. `given` and `expected` are in words, for people."""

    outcome: str
    span: Span
    given: str | None
    expected: str | None


class Mark(NamedTuple):
    """The judgement of one item, such as a pronoun. `kinds` names the groups that it also counts in."""

    counts: Mapping[str, float]
    mistake: Mistake | None = None
    kinds: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Measure:
    name: str
    task: Task
    judge: Callable[[GoldText, Findings], Iterable[Mark]]
    figures: Callable[[Tally], Figures]
    kinds: tuple[str, ...] = ()
