"""Finds words by their offsets."""

from __future__ import annotations

from bisect import bisect_right

from kg_gears.language.words import Word, words_of
from kg_gears.records import Analysis


class WordIndex:
    """One view of each sentence, made when it is first asked for."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._starts = [sentence.start for sentence in analysis.sentences]
        self._views: dict[int, list[Word]] = {}

    def sentence(self, index: int) -> list[Word]:
        if index not in self._views:
            self._views[index] = words_of(self._analysis.sentences[index])
        return self._views[index]

    def at(self, offset: int) -> Word:
        """The last word that starts at or before `offset`."""
        words = self.sentence(max(0, bisect_right(self._starts, offset) - 1))
        return words[max(0, bisect_right(words, offset, key=lambda word: word.start) - 1)]
