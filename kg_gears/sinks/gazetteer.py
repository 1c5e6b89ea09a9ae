"""A curated graph's names and classes, in the form that `--gazetteer` reads."""

from __future__ import annotations

import csv
import io
from collections import defaultdict
from collections.abc import Iterable
from typing import Protocol, runtime_checkable

from kg_gears.errors import UsageError
from kg_gears.mapping.graphbrain import Domain
from kg_gears.sinks.instances import Instance
from kg_gears.sinks.targets import open_sink


@runtime_checkable
class Curated(Protocol):
    def instances(self, domain: Domain | None) -> Iterable[Instance]:
        """The target's named nodes, but for those that kg-gears made: its guesses are not the user's word."""


def read_instances(target: str, domain: Domain | None) -> tuple[list[Instance], list[str]]:
    """One for each name, and the names left out because the graph gives them unrelated classes."""
    sink = open_sink(target)
    if not isinstance(sink, Curated):
        raise UsageError(f"{sink.name} holds no curated graph. Give a Neo4j URL or a .graphbrain.jsonl file.")
    namesakes: dict[str, list[Instance]] = defaultdict(list)
    for found in sink.instances(domain):
        namesakes[found.name.casefold()].append(found)
    kept, unclear = [], []
    for _, group in sorted(namesakes.items()):
        name, classes = min(it.name for it in group), {it.class_name for it in group}
        common = [a for a in classes if all(a == b or (domain and domain.is_a(b, a)) for b in classes)]
        if common:
            kept.append(Instance(name, common[0], tuple(sorted({alias for it in group for alias in it.aliases}))))
        else:
            unclear.append(name)
    return _with_own_aliases(kept, namesakes), unclear


def as_csv(instances: Iterable[Instance]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["name", "class", "aliases"])
    writer.writerows(map(_inert, (it.name, it.class_name, "|".join(it.aliases))) for it in instances)
    return text.getvalue()


def _with_own_aliases(instances: list[Instance], names: Iterable[str]) -> list[Instance]:
    """An alias that two things share, or that is another's name, would merge them."""
    uses: dict[str, int] = defaultdict(int, dict.fromkeys(names, 1))
    for alias in (alias for it in instances for alias in it.aliases):
        uses[alias.casefold()] += 1
    return [
        Instance(it.name, it.class_name, tuple(a for a in it.aliases if uses[a.casefold()] == 1 and "|" not in a))
        for it in instances
    ]


def _inert(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell
