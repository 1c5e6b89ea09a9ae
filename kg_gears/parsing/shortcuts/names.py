"""spaCy's name tagger, with its choices made in NumPy."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc, Span

Floats = NDArray[np.float32]


class NameTagger:
    """At each word the tagger Begins a name, is In one, is at its Last word, finds a Unit of one word, or stays Out.

    It sees the word and, inside a name, the name's first word and the previous one. So outside names no choice depends
    on another, and all can be made at once, where spaCy takes a step for each.
    """

    def __init__(self, ner: Any) -> None:
        self._embed, self._lower, upper = map(ner.model.get_ref, ("tok2vec", "lower", "upper"))
        self._weights, self._bias = upper.get_param("W").T, upper.get_param("b")
        names = [ner.moves.get_class_name(i) for i in range(ner.moves.n_moves)]
        self._labels = [name[2:] for name in names]
        usable = [i for i, name in enumerate(names) if name[2:] and i not in ner.model.attrs["unseen_classes"]]
        self._begins, self._units = ([i for i in usable if names[i][0] == move] for move in "BU")
        self._out = names.index("O")
        self._onward = {i: (names.index(f"I{names[i][1:]}"), names.index(f"L{names[i][1:]}")) for i in self._begins}

    def set(self, docs: Sequence[Doc]) -> None:
        # A row of shares for each word, after one for "no word": what it adds in each of the three places.
        shares = self._lower.predict(self._embed.predict(docs))
        blank, shares = shares[0], shares[1:]
        outside = self._scores(shares[:, 0] + blank[1] + blank[2])
        start = 0
        for doc in docs:
            rows = slice(start, start + len(doc))
            doc.set_ents([Span(doc, *name) for name in self._names(doc, shares[rows], outside[rows])])
            start = rows.stop

    def _names(self, doc: Doc, shares: Floats, outside: Floats) -> Iterator[tuple[int, int, str]]:
        opens, space = (doc.to_array(["SENT_START", "IS_SPACE"]) == 1).T
        closes = np.append(opens[1:], True)
        allowed = np.zeros(outside.shape, bool)
        allowed[:, self._out] = True
        allowed[:, self._units] = ~space[:, None]
        allowed[:, self._begins] = ~(space | closes)[:, None]
        moves = np.where(allowed, outside, -np.inf).argmax(axis=1)
        last = -1
        for first in np.flatnonzero(moves != self._out).tolist():
            if first > last:
                move = int(moves[first])
                last = self._last_word(first, move, shares, closes) if move in self._onward else first
                yield first, last + 1, self._labels[move]

    def _last_word(self, first: int, move: int, shares: Floats, closes: NDArray[np.bool_]) -> int:
        goes_on, ends = self._onward[move]
        word = first + 1
        while not closes[word]:
            scores = self._scores(shares[word, 0] + shares[first, 1] + shares[word - 1, 2])
            if scores[ends] > scores[goes_on]:
                break
            word += 1
        return word

    def _scores(self, summed: Floats) -> Floats:
        pieces = summed + self._lower.get_param("b")
        scores: Floats = np.maximum(pieces[..., 0], pieces[..., 1]) @ self._weights + self._bias
        return scores
