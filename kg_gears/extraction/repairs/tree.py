"""Moves words in a sentence's tree, which stays a tree whatever is asked."""

from __future__ import annotations

from bisect import insort

from kg_gears.language.words import Word


def attach(word: Word, head: Word | None, dep: str) -> None:
    """Hangs a word on `head`. A head that lay below the word first takes the word's place."""
    if head is word:
        return
    if head and word in head.ancestors():
        attach(head, word.head, word.dep)
    if word.head:
        word.head.children.remove(word)
    word.head, word.dep = head, dep
    if head:
        insort(head.children, word, key=lambda child: child.i)


def tops(span: list[Word]) -> list[Word]:
    """The words by which a span hangs in its sentence."""
    return [word for word in span if not word.head or not span[0].i <= word.head.i <= span[-1].i]
