"""A text as the encoder's word pieces, cut into chunks at sentence ends."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kg_gears.language.words import Word
from kg_gears.resolution.discourse import Phrase

CHUNK = 382
# RoBERTa's <s> and </s>.
_OPEN, _CLOSE = 0, 2


class Pieces(NamedTuple):
    """`anchors` has the piece that stands for each phrase, and `breaks` the first piece of each sentence."""

    ids: NDArray[np.int64]
    anchors: NDArray[np.int64]
    breaks: NDArray[np.int64]

    def marked(self, start: int, stop: int) -> NDArray[np.int64]:
        """A chunk as the encoder takes it."""
        return np.concatenate([[_OPEN], self.ids[start:stop], [_CLOSE]])


class Cutter:
    def __init__(self, tokenizer: Path) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(tokenizer)).compile()
        # Byte-level pieces spell each byte as one character.
        self._bytes = np.zeros(self._tokenizer.get_vocab_size(), dtype=np.int64)
        for piece, number in self._tokenizer.get_vocab().items():
            self._bytes[number] = len(piece)

    def cut(self, sentences: Sequence[list[Word]], by_sentence: Sequence[list[Phrase]]) -> Pieces:
        ids: list[int] = []
        anchors: list[int] = []
        breaks: list[int] = []
        for words, phrases in zip(sentences, by_sentence, strict=True):
            text, starts = _spell(words)
            # A "</s>" in the user's text is text.
            found = self._tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True).ids
            wanted = [starts[_anchor(phrase).i] for phrase in phrases]
            anchors.extend(len(ids) + np.searchsorted(self._bytes[found].cumsum(), wanted, side="right"))
            breaks.append(len(ids))
            ids.extend(found)
        return Pieces(*(np.array(values, dtype=np.int64) for values in (ids, anchors, breaks)))


def chunks(pieces: Pieces, start: int = 0, size: int = CHUNK) -> Iterator[tuple[int, int]]:
    """Spans of at most `size` pieces from `start` on, each ending with a sentence unless one alone is longer."""
    while start < len(pieces.ids):
        stop = start + size
        if stop < len(pieces.ids):
            last_break = int(pieces.breaks[np.searchsorted(pieces.breaks, stop, side="right") - 1])
            stop = last_break if last_break > start else stop
        yield start, min(stop, len(pieces.ids))
        start = stop


def _spell(words: list[Word]) -> tuple[str, list[int]]:
    """A sentence's tidy text, and where each word starts in its bytes."""
    parts = [" " * (i == 0 or word.start > words[i - 1].end) + word.text for i, word in enumerate(words)]
    ends = accumulate(len(part.encode()) for part in parts)
    return "".join(parts), [end - len(word.text.encode()) for end, word in zip(ends, words, strict=True)]


def _anchor(phrase: Phrase) -> Word:
    """A coordination is read at its "and", which tells it from its first member."""
    if phrase.coordinated:
        return next((word for word in phrase.words if word.dep == "cc" and word.i > phrase.head.i), phrase.head)
    return phrase.head
