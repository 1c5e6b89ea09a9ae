"""Real text of a given length, as many abstracts or as one book, from the folder of corpora and samples."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

_ABSTRACT_WORDS = 150


def _texts(path: Path) -> Iterator[str]:
    return (json.loads(line)["text"] for line in path.read_text("utf-8").splitlines())


def _paragraphs(text: str) -> list[str]:
    return [part for part in re.split(r"\n\s*\n", text) if part.strip()]


def _first(parts: Iterator[str], words: int) -> list[str]:
    taken = []
    while words > 0:
        taken.append(next(parts))
        words -= len(taken[-1].split())
    return taken


def _abstracts(data: Path) -> Iterator[str]:
    """Wikipedia's opening paragraphs, then GUM's texts in runs of paragraphs as long."""
    yield from _texts(data / "corpora" / "redocred-train.jsonl")
    for text in _texts(data / "corpora" / "gum-train.jsonl"):
        run: list[str] = []
        for paragraph in _paragraphs(text):
            run.append(paragraph)
            if len(" ".join(run).split()) >= _ABSTRACT_WORDS:
                yield "\n\n".join(run)
                run = []
        yield from ["\n\n".join(run)] if run else []


def _fiction(data: Path) -> Iterator[str]:
    yield from _paragraphs((data / "samples" / "persuasion.txt").read_text("utf-8"))
    for text in _texts(data / "corpora" / "litbank-train.jsonl"):
        # They come without paragraphs, so each is given some of a novel's length.
        sentences = re.split(r"(?<=[a-z]{4}[.!?])\s+", text)
        yield from (" ".join(sentences[start : start + 4]) for start in range(0, len(sentences), 4))


def write(data: Path, kind: str, words: int, folder: Path) -> Path:
    """A folder with one file for each of the `abstracts`, or with one `book`."""
    texts = _first(_abstracts(data), words) if kind == "abstracts" else ["\n\n".join(_first(_fiction(data), words))]
    folder.mkdir()
    for number, text in enumerate(texts):
        (folder / f"{number:05}.txt").write_text(text, "utf-8")
    return folder


def words_in(folder: Path) -> int:
    return sum(len(path.read_text("utf-8").split()) for path in folder.iterdir())
