"""Words a second of the nearest tools that need no LLM, beside `ingest` on the same abstracts and one core.

Start-up is left out for all three, since the others are too slow to be given a text that would dwarf it.
"""

import os
import time
from pathlib import Path

import psutil

from benchmarks import texts
from benchmarks.ingesting import ingest
from benchmarks.timing import Rows, timed
from kg_gears.parsing import spacy_model
from kg_gears.parsing.corenlp.client import Client
from kg_gears.settings import Settings
from tests.servers import corenlp

_WORDS = 5000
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


def rows(data: Path, scratch: Path, triplet_python: Path | None) -> Rows:
    """`triplet_python` is the interpreter of an environment that has triplet-extract, which is under the GPL."""
    first, folder = (texts.write(data, "abstracts", words, scratch / f"rivals-{words}") for words in (1, _WORDS))
    words = texts.words_in(folder) - texts.words_in(first)
    ours = words / (ingest(folder, "ours").seconds - ingest(first, "ours").seconds)
    yield f"default `ingest`, {words:,} words", f"{ours:,.0f} words/s"
    if triplet_python:
        command = (triplet_python, "-c", _TRIPLETS, spacy_model.locate(spacy_model.DEFAULT))
        timed(*command, first)  # It fetches a model of its own.
        theirs = words / (timed(*command, folder).seconds - timed(*command, first).seconds)
        yield "triplet-extract with coreference", f"{theirs:,.0f} words/s; ours is {ours / theirs:.1f} times that"
    theirs = words / _openie(sorted(folder.iterdir()))
    yield "CoreNLP's OpenIE with coreference", f"{theirs:,.0f} words/s; ours is {ours / theirs:.1f} times that"


def _openie(paths: list[Path]) -> float:
    with corenlp.running() as server:
        os.environ.update(server.environment)
        client = Client(Settings(corenlp_url=server.url, corenlp_timeout=600))
        client.annotate(paths[0].read_text("utf-8"), _OPENIE)
        for process in psutil.Process().children(recursive=True):
            for thread in process.threads():
                os.sched_setaffinity(thread.id, {max(os.sched_getaffinity(0))})
        start = time.perf_counter()
        for path in paths[1:]:
            client.annotate(path.read_text("utf-8"), _OPENIE)
        return time.perf_counter() - start
