"""Measures the commands on a generated ledger, which is kept in FOLDER for the next run.

python -m benchmarks.large_ledger FOLDER [--facts N] [--why] [--files [SUFFIX...]] [--neo4j] [--remap]

With no measure named, it takes them all. The ledger has a schema unless told otherwise, so statements are checked and
entities linked. Run it on an otherwise idle Linux machine.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks import ledgers, publishing
from benchmarks.timing import Rows, kg_gears, show
from kg_gears.ledger import Ledger
from tests.servers.neo4j import Server, running

SUFFIXES = ("ttl", "pl", "graphbrain.jsonl")
_CURATED = """CREATE (:Company {name: 'IBM'})-[:wasIn]->(:Town {name: 'London'}),
(:Person {name: 'Ada', surname: 'King'})"""
_SMALL, _CHANGES = 1000, 12


def command(ledger: Path, *words: str) -> str:
    """The time and peak memory of a command, start-up included."""
    return str(kg_gears(*words, "--db", ledger))


def _why(ledger: Path, schema: bool) -> Rows:
    person = next(it.name for it in ledgers.variant(7, schema).entities if it.named and it.name.startswith("Alan"))
    asked = {person: "one source's person", ledgers.HUB: "in every source", "the": "a common word"}
    asked |= {"IBM company": "one statement in every source", "liked": "a verb that no rule maps"}
    for words, kind in asked.items():
        yield f"why {words} ({kind})", command(ledger, "why", words)


def _files(ledger: Path, suffixes: Sequence[str], options: Sequence[str]) -> Rows:
    for suffix in suffixes:
        with tempfile.TemporaryDirectory(dir=ledger.parent) as folder:
            yield f"publish .{suffix}", command(ledger, "publish", f"{folder}/graph.{suffix}", *options)


def _change(server: Server, ledger: Path, schema: bool) -> tuple[float, float]:
    """Rewrites one source, which mentions the hubs, and publishes it. The first half of the rounds is to warm up."""
    times = []
    for number in range(ledgers.MOST_SOURCES - _CHANGES, ledgers.MOST_SOURCES):
        ledgers.put(ledger, schema, range(number, number + 1), "changed.txt")
        times.append(publishing.timed(server, partial(publishing.publish, server, ledger)))
    clock, cpu = map(median, zip(*times[_CHANGES // 2 :], strict=True))
    return clock, cpu


def _neo4j(ledger: Path, schema: bool) -> Rows:
    small = ledgers.generate(ledger.parent, _SMALL, schema)
    with running(("-Xmx3g",), 4096) as server:
        os.environ.update(server.environment)
        server.query(_CURATED)
        command(small, "publish", server.url)
        _change(server, small, schema)
        few = _change(server, small, schema)
        server.wipe()
        server.query(_CURATED)
        yield "publish to Neo4j, the first time", command(ledger, "publish", server.url)
        many = _change(server, ledger, schema)
    for name, (clock, cpu) in ((f"among {_SMALL:,} facts", few), ("in this ledger", many)):
        yield f"publish one changed source, {name}", f"{clock:.2f} s ({cpu:.2f} s of CPU, the server's included)"


def _remap(ledger: Path) -> Rows:
    with closing(Ledger.open(ledger)) as opened:
        # A threshold that this ledger has never had, so that every source is redone.
        threshold = 0.5 + opened.revision().number / 1e12
    yield "remap", command(ledger, "remap", "--min-confidence", str(threshold))


def rows(
    folder: Path,
    facts: int = 1_000_000,
    *,
    schema: bool = True,
    content: str | None = None,
    why: bool = False,
    files: Sequence[str] | None = None,
    neo4j: bool = False,
    remap: bool = False,
) -> Rows:
    everything = not (why or neo4j or remap) and files is None
    start = time.perf_counter()
    ledger = ledgers.generate(folder, facts, schema)
    with closing(Ledger.open(ledger)) as opened:
        counts = opened.counts()
    sizes = f"{counts.facts:,} facts, {counts.statements:,} statements, {counts.sources:,} sources"
    yield "Ledger", f"{sizes}, {ledger.stat().st_size / 1e6:,.0f} MB, ready in {time.perf_counter() - start:.0f} s"
    if why or everything:
        yield from _why(ledger, schema)
    if files is not None or everything:
        usual = [suffix for suffix in SUFFIXES if schema or suffix != "graphbrain.jsonl"]
        yield from _files(ledger, files or usual, ["--content", content] if content else [])
    if neo4j or everything:
        yield from _neo4j(ledger, schema)
    if remap or everything:
        yield from _remap(ledger)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--facts", type=int, default=1_000_000)
    parser.add_argument("--no-schema", dest="schema", action="store_false")
    parser.add_argument("--content", choices=["all", "evidence", "statements"], help="for the files")
    parser.add_argument("--files", nargs="*", metavar="SUFFIX")
    for measure in ("why", "neo4j", "remap"):
        parser.add_argument(f"--{measure}", action="store_true")
    show(rows(**vars(parser.parse_args())))


if __name__ == "__main__":
    main()
