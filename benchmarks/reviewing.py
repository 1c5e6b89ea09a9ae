"""Times what the review page asks its server, on a novel and on a generated ledger of 100,000 facts."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from benchmarks import ledgers
from benchmarks.timing import Rows, kg_gears

_FACTS = 100_000


class _Page:
    """Keeps the seconds that each kind of request first took."""

    def __init__(self, address: str) -> None:
        self._address = address
        self.seconds: dict[str, float] = {}

    def ask(self, path: str, body: object = None, **given: object) -> Any:
        headers = {"Content-Type": "application/json", "Origin": self._address.rsplit("/", 2)[0]}
        data = json.dumps(body).encode() if body else None
        start = time.perf_counter()
        with urlopen(Request(f"{self._address}api/{path}?{urlencode(given)}", data, headers)) as response:
            answer = json.load(response)
        self.seconds.setdefault(path, time.perf_counter() - start)
        return answer


@contextmanager
def _served(ledger: Path) -> Iterator[_Page]:
    command = [sys.executable, "-m", "kg_gears", "review", "--db", str(ledger), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        assert server.stdout
        try:
            yield _Page(server.stdout.readline().strip())
        finally:
            server.terminate()


def _visit(ledger: Path, words: str) -> Rows:
    with _served(ledger) as page:
        doubt = page.ask("doubts")["doubts"][0]["id"]
        page.ask("part", source=page.ask("case", id=doubt)["place"]["uri"])
        page.ask("sources")
        page.ask("entity", id=page.ask("search", q=words)["entities"][0]["id"])
        answer = {"target": doubt, "label": "timed", "verb": "non-anaphoric"}
        page.ask("preview", answer)
        first = page.seconds.pop("preview")
        page.ask("preview", answer)
        start, number = time.perf_counter(), page.ask("answer", answer)["number"]
        while not any(it["effect"] or it["error"] for it in page.ask("receipts", since=number)["receipts"]):
            time.sleep(0.05)
        saved = time.perf_counter() - start
    yield "the queue, from the start", f"{page.seconds['doubts']:.2f} s"
    views = ("case", "sources", "part", "search", "entity")
    yield "other views", ", ".join(f"{name} {page.seconds[name]:.2f} s" for name in views)
    yield "a preview", f"{page.seconds['preview']:.2f} s; the first {first:.2f} s"
    yield "saving an answer, in the background", f"{saved:.1f} s"


def rows(data: Path, scratch: Path) -> Rows:
    novel = scratch / "novel.db"
    kg_gears("ingest", data / "samples" / "persuasion.txt", "--db", novel, cores=2)
    yield from ((f"novel: {name}", figure) for name, figure in _visit(novel, "Anne"))
    many = ledgers.generate(scratch, _FACTS, schema=False)
    yield from ((f"{_FACTS:,} facts: {name}", figure) for name, figure in _visit(many, ledgers.HUB))
