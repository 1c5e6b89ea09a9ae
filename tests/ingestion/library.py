"""Texts to ingest, and ways to compare what came of them."""

import itertools
import subprocess
import sys
from pathlib import Path

from kg_gears import KnowledgeBase

COMMAND = [sys.executable, "-m", "kg_gears"]
_FIRST = ["Ada", "Grace", "Mary", "Emmy", "Lise", "Dorothy"]
_LAST = ["Brown", "Miller", "Turner", "Walker", "Harris", "Carter", "Foster"]
_CITIES = ["London", "Berlin", "Paris", "Boston", "Vienna"]


def lives(count):
    names = itertools.cycle(itertools.product(_LAST, _FIRST))
    for number, (last, first) in zip(range(count), names, strict=False):
        yield f"{first} {last} was born in {_CITIES[number % 5]} in {1800 + number}. She worked at Harvard University."


def fill(folder, count):
    for number, text in enumerate(lives(count)):
        (folder / f"{number:03}.txt").write_text(text)


def book(paragraphs):
    return "\n\n".join(lives(paragraphs))


def ingest(inputs=(), db="kg.db", settings=None, **options):
    with KnowledgeBase.open(db, collection="test", **({"resolver": "gears"} | (settings or {}))) as base:
        return base.ingest(inputs, **options)


def actions(report):
    return {outcome.uri: outcome.action for outcome in report.outcomes}


def status(db="kg.db"):
    with KnowledgeBase.open(db) as base:
        return base.status()


def graph(db="kg.db"):
    """All that the ledger would publish. Equal content gives equal bytes."""
    target = Path(f"{db}.nq")
    with KnowledgeBase.open(db) as base:
        base.publish(target, confirm=lambda _: True)
    return target.read_text("utf-8")


def start(*arguments, **options):
    line = [*COMMAND, "ingest", "texts", "--resolver", "gears", "--collection", "test", *arguments]
    return subprocess.Popen(line, stderr=subprocess.PIPE, text=True, **options)


def finish(process):
    errors = process.communicate(timeout=300)[1]
    return process.returncode, errors
