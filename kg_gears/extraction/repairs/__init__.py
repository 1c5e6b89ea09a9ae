"""Mends the parse where it is often wrong in the same way, so that constructions and mappings can trust it."""

from __future__ import annotations

from dataclasses import replace

from kg_gears.extraction.repairs.slips import era, inverted_speaker, numeral_as_punctuation, numeral_at_the_end
from kg_gears.language.words import Word, words_of
from kg_gears.records import Analysis, Name, Sentence, Token

REPAIRS = (numeral_as_punctuation, numeral_at_the_end, era, inverted_speaker)

# Extraction and mapping ask for the same text in turn.
_latest: list[tuple[Analysis, Analysis]] = []


def repaired(analysis: Analysis) -> Analysis:
    """The same tokens at the same offsets, with better heads, tags and names."""
    for original, mended in _latest:
        if analysis is original or analysis is mended:
            return mended
    mended = replace(analysis, sentences=tuple(map(_mended, analysis.sentences)))
    _latest[:] = [(analysis, mended)]
    return mended


def _mended(sentence: Sentence) -> Sentence:
    words = words_of(sentence)
    renamed = [name for repair in REPAIRS for name in repair(words) or ()]
    taken = {i for name in renamed for i in range(name.first, name.stop)}
    kept = [part for name in sentence.names if (part := _outside(name, taken))]
    return Sentence(tuple(map(_token, words)), sentence.tree, tuple(sorted(kept + renamed)))


def _outside(name: Name, taken: set[int]) -> Name | None:
    """What is left at the start of a tagged name, once the repairs have taken their words."""
    stop = next((i for i in range(name.first, name.stop) if i in taken), name.stop)
    return name._replace(stop=stop) if stop > name.first else None


def _token(word: Word) -> Token:
    head = word.head.i if word.head else -1
    return Token(word.text, word.start, word.end, word.lemma, word.pos, word.tag, head, word.dep)
