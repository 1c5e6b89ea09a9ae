"""Rejoins verbs such as "co-founded", which the parser reads as three words and links at random."""

from __future__ import annotations

from kg_gears.language.words import Word

_PREFIXES = ("co", "re")


def rejoin_prefixes(words: list[Word]) -> None:
    """Makes each verb stand for its prefix and hyphen too, and take over their links."""
    for prefix, hyphen, verb in zip(words, words[1:], words[2:], strict=False):
        attached = hyphen.text == "-" and prefix.end == hyphen.start and hyphen.end == verb.start
        if attached and prefix.lower in _PREFIXES and verb.tag.startswith("VB"):
            _rejoin(prefix, hyphen, verb)


def _rejoin(prefix: Word, hyphen: Word, verb: Word) -> None:
    pieces = (prefix, hyphen, verb)
    top = min(pieces, key=lambda piece: len(list(piece.ancestors())))
    head, dep = top.head, top.dep
    for piece in pieces:
        if piece.head:
            piece.head.children.remove(piece)
    verb.children = sorted((child for piece in pieces for child in piece.children), key=lambda child: child.i)
    for piece in (prefix, hyphen):
        piece.children, piece.dep, piece.tag, piece.pos = [], "dep", "AFX", "X"
    for child in (prefix, hyphen, *verb.children):
        child.head = verb
    verb.head, verb.dep = head, dep
    if head:
        head.children = sorted([*head.children, verb], key=lambda child: child.i)
    stem = "found" if verb.lower == "founded" else verb.lemma
    verb.lower = f"{prefix.lower}-{verb.lower}"
    verb.text, verb.lemma, verb.start = f"{prefix.text}-{verb.text}", f"{prefix.lower}-{stem}", prefix.start
