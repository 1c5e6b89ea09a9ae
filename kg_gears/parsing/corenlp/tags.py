"""CoreNLP's tags in the terms of the records: Universal parts of speech, and OntoNotes names."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from kg_gears.records import Name, Token

_TAGS = {
    "NOUN": "NN NNS",
    "PROPN": "NNP NNPS",
    "VERB": "VB VBD VBG VBN VBP VBZ",
    "AUX": "MD",
    "ADJ": "JJ JJR JJS AFX",
    "ADV": "RB RBR RBS WRB",
    "PRON": "PRP PRP$ WP WP$ EX",
    "DET": "DT PDT WDT",
    "ADP": "IN RP TO",
    "CCONJ": "CC",
    "NUM": "CD",
    "PART": "POS",
    "INTJ": "UH",
    "SYM": "$ # SYM",
    "PUNCT": ". , : `` '' -LRB- -RRB- HYPH NFP",
}
_UNIVERSAL = {tag: pos for pos, tags in _TAGS.items() for tag in tags.split()}
_LABELS = {"ORGANIZATION": "ORG", "LOCATION": "GPE", "NUMBER": "CARDINAL", "DURATION": "DATE", "SET": "DATE"}


def universal(word: str, tag: str, dep: str) -> str:
    pos = _UNIVERSAL.get(tag, "X")
    if pos == "VERB" and dep in ("aux", "aux:pass", "cop"):
        return "AUX"
    if pos == "ADP" and dep == "mark":
        return "PART" if tag == "TO" else "SCONJ"
    if pos == "DET" and not dep.startswith(("det", "cc")):
        return "PRON"
    return "PART" if word.lower() in ("not", "n't") else pos


def names(words: Sequence[Token], labels: Sequence[str]) -> Iterator[Name]:
    """Each run of one label. MISC is a nationality where it is an adjective, and otherwise tells nothing."""
    first = 0
    for label, run in groupby(labels):
        stop = first + len(list(run))
        if label not in ("O", "MISC"):
            yield Name(first, stop, _LABELS.get(label, label))
        elif label == "MISC" and words[stop - 1].pos == "ADJ":
            yield Name(first, stop, "NORP")
        first = stop
