"""Words a second of the nearest tools that need no LLM, beside `ingest` on the same abstracts and one core.

Start-up is left out for all three, since the others are too slow to be given a text that would dwarf it.
"""

import os
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import psutil

from benchmarks import texts
from benchmarks.ingesting import ingest
from benchmarks.timing import Rows, Run, fastest, timed
from kg_gears.parsing import spacy_model
from kg_gears.parsing.corenlp.client import Client
from kg_gears.settings import Settings
from tests.servers import corenlp

_WORDS = 10_000
_TRIPLETS = """
import pathlib, sys, spacy, triplet_extract
extractor = triplet_extract.OpenIEExtractor(nlp=spacy.load(sys.argv[1]), resolve_coref=True)
for path in sorted(pathlib.Path(sys.argv[2]).iterdir()):
    assert extractor.extract_triplet_objects(path.read_text("utf-8")) is not None
"""
_OPENIE = {
    "annotators": "tokenize,pos,lemma,ner,depparse,coref,natlog,openie",
    "openie.resolve_coref": "true",
    "outputFormat": "json",
}


def rows(data: Path, scratch: Path, triplet_python: Path | None, rounds: int) -> Rows:
    """`triplet_python` is the interpreter of an environment that has triplet-extract, which is under the GPL."""
    first, folder = (texts.write(data, "abstracts", words, scratch / f"rivals-{words}") for words in (1, _WORDS))
    words = texts.words_in(folder) - texts.words_in(first)
    tools: list[Callable[[Path], Run]] = [partial(ingest, name="ours")]
    if triplet_python:
        tools.append(partial(timed, triplet_python, "-c", _TRIPLETS, spacy_model.locate(spacy_model.DEFAULT)))
        tools[-1](first)  # It fetches a model of its own.
    runs = fastest(rounds, *(partial(tool, text) for tool in tools for text in (first, folder)))
    ours, *others = (
        words / (whole.seconds - start.seconds) for start, whole in zip(runs[::2], runs[1::2], strict=True)
    )
    yield f"default `ingest`, {words:,} words", f"{ours:,.0f} words/s"
    for theirs in others:
        yield "triplet-extract with coreference", f"{theirs:,.0f} words/s; ours is {ours / theirs:.1f} times that"
    theirs = words / _openie(sorted(folder.iterdir()), rounds)
    yield "CoreNLP's OpenIE with coreference", f"{theirs:,.0f} words/s; ours is {ours / theirs:.1f} times that"


def _openie(paths: list[Path], rounds: int) -> float:
    with corenlp.running() as server:
        os.environ.update(server.environment)
        client = Client(Settings(corenlp_url=server.url, corenlp_timeout=600))
        client.annotate(paths[0].read_text("utf-8"), _OPENIE)
        for process in psutil.Process().children(recursive=True):
            for thread in process.threads():
                os.sched_setaffinity(thread.id, {max(os.sched_getaffinity(0))})
        return min(_annotating(client, paths[1:]) for _ in range(rounds))


def _annotating(client: Client, paths: list[Path]) -> float:
    start = time.perf_counter()
    for path in paths:
        client.annotate(path.read_text("utf-8"), _OPENIE)
    return time.perf_counter() - start
