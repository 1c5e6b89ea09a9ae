"""Times a first publish to Neo4j against bare `UNWIND ... CREATE` of the very nodes and edges that it made.

python -m benchmarks.publishing [--facts N] [--rounds N]

Both write to one real server, emptied, with the same constraints and indexes, and take turns after a round that warms
it. The bare writer has its rows ready in memory, while the publish reads the ledger.
"""

import argparse
import os
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import psutil

from benchmarks import ledgers
from kg_gears import KnowledgeBase
from tests.servers.neo4j import Server, running

Batches = dict[str, list[Any]]
_ROWS = 5000
_NODES = "MATCH (n) RETURN labels(n) AS labels, properties(n) AS row"
_EDGES = """MATCH (a)-[r]->(b)
RETURN labels(a) AS a, type(r) AS type, labels(b) AS b, [a.kg_id, b.kg_id, properties(r)] AS row"""


def publish(server: Server, ledger: Path) -> None:
    os.environ.update(server.environment)
    with KnowledgeBase.open(ledger, create=False) as base:
        base.publish(server.url)


def timed(server: Server, action: Callable[[], object]) -> tuple[float, float]:
    """Seconds by the clock, and of the client's and the server's CPU together."""

    def now() -> tuple[float, float]:
        return time.perf_counter(), time.process_time() + sum(psutil.Process(server.process.pid).cpu_times()[:2])

    before = now()
    action()
    after = now()
    return after[0] - before[0], after[1] - before[1]


def copy_of(server: Server) -> tuple[Batches, Batches]:
    """The server's nodes and its edges, as rows by the query that makes them."""

    def indexed(labels: list[str]) -> str:
        return "Entity" if "Entity" in labels else labels[0]

    nodes: Batches = defaultdict(list)
    edges: Batches = defaultdict(list)
    for it in server.query(_NODES):
        nodes[f"CREATE (n:{':'.join(sorted(it['labels']))}) SET n = row"].append(it["row"])
    for it in server.query(_EDGES):
        ends = f"MATCH (a:{indexed(it['a'])} {{kg_id: row[0]}}) MATCH (b:{indexed(it['b'])} {{kg_id: row[1]}})"
        edges[f"{ends} CREATE (a)-[r:{it['type']}]->(b) SET r = row[2]"].append(it["row"])
    return nodes, edges


def bare(server: Server, batches: Batches) -> None:
    with server.driver.session(database="neo4j") as session:
        for query, rows in batches.items():
            for start in range(0, len(rows), _ROWS):
                session.run(f"UNWIND $rows AS row {query}", rows=rows[start : start + _ROWS]).consume()


def rows(facts: int = 10_000, rounds: int = 3) -> Iterator[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as folder, running(("-Xmx2g",), 512) as server:
        ledger = ledgers.generate(Path(folder), facts, schema=False)
        publish(server, ledger)
        nodes, edges = copy_of(server)
        writers = {"bare": partial(bare, server, nodes | edges), "publish": partial(publish, server, ledger)}
        times = defaultdict(list)
        for name in ["bare", *["publish", "bare"] * rounds]:
            server.wipe()
            times[name].append(timed(server, writers[name]))
    yield "Published", f"{sum(map(len, nodes.values())):,} nodes, {sum(map(len, edges.values())):,} edges"
    for column, clock in enumerate(["by the clock", "CPU of client and server"]):
        ours, theirs = (median(each[column] for each in times[name][-rounds:]) for name in ("publish", "bare"))
        yield f"Publishing against bare CREATE, {clock}", f"{ours / theirs:.2f} times ({ours:.1f} s, {theirs:.1f} s)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--facts", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=3)
    for measure, figure in rows(**vars(parser.parse_args())):
        print(f"{measure}: {figure}", flush=True)


if __name__ == "__main__":
    main()
