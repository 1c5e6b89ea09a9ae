"""The forms by which a mapping may list a word."""

from __future__ import annotations

from collections.abc import Iterator

from kg_gears.language.words import Word


def word_forms(word: Word) -> Iterator[str]:
    """A word as written and as a dictionary has it, alone and after its neighbours: "label", "record label"."""
    before, first = "", word
    for _ in range(5):
        yield before + word.lower
        yield before + word.lemma.lower()
        if not (previous := first.neighbour(-1)):
            return
        before, first = previous.lower + (" " if previous.end < first.start else "") + before, previous
