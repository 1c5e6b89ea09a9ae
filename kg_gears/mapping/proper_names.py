"""Finds the proper names in a sentence, and normalises them into keys."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import takewhile

from kg_gears.language.lexicon import ORGANISATION_NOUNS, PERSON_NOUNS, TITLES, word_set
from kg_gears.language.names import bare, is_name, name_words
from kg_gears.language.phrases import core
from kg_gears.language.words import Word, spell
from kg_gears.records import Sentence

VALUE_TAGS = word_set("DATE TIME MONEY PERCENT QUANTITY CARDINAL ORDINAL")
# Titles even where the tagger sees no person, unlike the General of General Motors.
_HONORIFICS = word_set("mr mrs ms miss dr prof professor sir lady captain admiral colonel")
# Mrs. Charles Musgrove is not Charles Musgrove.
_WIVES_TITLES = word_set("mrs lady madame mme frau")
_LEGAL_FORMS = word_set("inc corp ltd llc plc gmbh")
_FOREIGN_LINKS = word_set("de des du di del della der für")
_ENDEARMENTS = word_set("dear dearest poor")
_HONOURS = word_set("FRS OBE MBE CBE KBE MP QC KC PhD MD Esq Esq.")
_LONGEST_TITLE = 12


@dataclass(frozen=True, slots=True, eq=False)
class ProperName:
    """One mention of a name. `words` come after its `titles`; `tag` is the tagger's label."""

    head: Word
    titles: tuple[Word, ...]
    words: tuple[Word, ...]
    tag: str

    @property
    def written(self) -> str:
        return spell([*self.titles, *self.words])

    @property
    def text(self) -> str:
        """A title stays only where it tells two people apart."""
        distinctive = len(self.words) == 1 or any(bare(title) in _WIVES_TITLES for title in self.titles)
        return self.written if distinctive else spell(list(self.words))

    @property
    def key(self) -> str:
        return name_key(self.text)


def name_key(name: str) -> str:
    """The same for every way of typing a name. Symbols count, or C and C++ would be one."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    parts = re.sub(r"[-–,\"]|(?<!\d)\.(?=\s|$)|(?<=\b[a-z])\.", " ", folded).split()
    if len(parts) > 1 and parts[-1] in _LEGAL_FORMS:
        parts.pop()
    return " ".join(parts) or folded


def proper_names(sentence: Sentence, words: list[Word], class_nouns: Collection[str]) -> Iterator[ProperName]:
    tagged = {i: words[name.first : name.stop] for name in sentence.names for i in range(name.first, name.stop)}
    quoted = _quoted_titles(words)
    covered = -1
    for word in words:
        if word.i <= covered:
            continue
        if title := quoted.get(word.i):
            name = ProperName(_top(title), (), tuple(title), "WORK_OF_ART")
        elif _heads_name(word) and (span := _trimmed(_extent(word, tagged.get(word.i, [word]), covered))):
            name = _split_titles(span, word.name_label, class_nouns)
        else:
            continue
        covered = name.words[-1].i
        if not _is_description(name, class_nouns) and not _is_fragment(name):
            yield name


def _is_namelike(word: Word) -> bool:
    if word.name_label in VALUE_TAGS or not any(map(str.isupper, word.text)):
        return False
    return is_name(word) or (bool(word.name_label) and word.pos in ("NOUN", "VERB", "NUM", "X"))


def _heads_name(word: Word) -> bool:
    above = word.head
    modifies_name = word.dep in ("compound", "nmod", "amod") and above and above.i > word.i and _is_namelike(above)
    return _is_namelike(word) and not modifies_name


def _extent(head: Word, tagged: list[Word], covered: int) -> list[Word]:
    """The parse and the tagger each miss parts of names, so a name has what either gives it."""
    first, last = name_words(head)[0].i, tagged[-1].i
    if head.name_label == "PERSON":
        before = [word for word in tagged if word.i < head.i]
        first = first if any(word.dep in ("cc", "case") for word in before) else min(first, tagged[0].i)
        last = next((word.i - 1 for word in tagged if word.i > head.i and word.dep in ("cc", "case")), last)
        # "American engineer Grace Hopper", "Intel's Gordon Moore"
        while first < tagged[0].i and head.sentence[first].name_label not in ("", "PERSON"):
            first += 1
    else:
        first, completed = min(first, tagged[0].i), core(head)[-1].i
        # The Bank of England, but not the Raiders of the National Football League.
        if len(tagged) == 1 or all(word.lower != "the" for word in head.sentence[last + 1 : completed]):
            last = max(last, completed)
    return head.sentence[max(first, covered + 1) : last + 1]


def _trimmed(span: list[Word]) -> list[Word]:
    span = list(takewhile(lambda word: not _ends_name(word), span))
    if span and span[-1].name_label == "PERSON":
        span = _personal(span)
    while span and ((span[0].lower in ("the", "a", "an") and len(span) > 1) or span[0].pos == "PUNCT"):
        span = span[1:]
    while span and (span[-1].tag in ("POS", "IN", "CC", "DT") or span[-1].pos == "PUNCT"):
        span = span[:-1]
    return span


def _personal(span: list[Word]) -> list[Word]:
    """Without what the tagger swept in: "Guitarist Jimmy Page", "Poor Anne"."""
    while len(span) > 1 and span[-1].text.islower() and span[-2].text != "-":
        span = span[:-1]
    first = span[0]
    occupation = len(span) > 2 and first.lower in PERSON_NOUNS and first.lower not in TITLES
    return span[1:] if occupation or (len(span) > 1 and first.lower in _ENDEARMENTS) else span


def _ends_name(word: Word) -> bool:
    return word.text in ("(", "[") or (word.tag in ("VBD", "VBZ") and word.text.islower())


def _split_titles(span: list[Word], tag: str, class_nouns: Collection[str]) -> ProperName:
    head = _top(span)
    while len(span) > 2 and span[-1].text in _HONOURS:
        span = span[:-1]
    titles = TITLES if tag in ("PERSON", "") else _HONORIFICS
    titled = [i for i, word in enumerate(span[:-1]) if bare(word) in titles and span[i + 1].text[0].isupper()]
    if not titled or head.lower in class_nouns or head.lower in ORGANISATION_NOUNS:
        return ProperName(head, (), tuple(span), tag)
    first = titled[-1]
    while first - 1 in titled:
        first -= 1
    return ProperName(head, tuple(span[first : titled[-1] + 1]), tuple(span[titled[-1] + 1 :]), tag)


def _is_description(name: ProperName, class_nouns: Collection[str]) -> bool:
    """A capital alone makes no name of "the University" or "the Admiral"."""
    noun = bare(name.head)
    if len(name.words) > 1 or name.titles:
        return False
    common = noun in class_nouns or noun in TITLES or noun in ORGANISATION_NOUNS or noun in PERSON_NOUNS
    return noun in _HONORIFICS or (common and bool(name.head.child("det", "poss")))


def _is_fragment(name: ProperName) -> bool:
    """The end of a foreign name whose start was missed: the "de Tunis" of "Collège international de Tunis"."""
    before = name.words[0].neighbour(-1)
    if name.titles or name.tag == "PERSON":
        return False
    return name.words[0].lower in _FOREIGN_LINKS or bool(before and before.text in _FOREIGN_LINKS)


def _quoted_titles(words: list[Word]) -> dict[int, list[Word]]:
    """Short quotations in title case, by their first word: the song "Let It Be"."""
    marks = [word.i for word in words if word.text == '"']
    titles = {}
    for opener, closer in zip(marks[::2], marks[1::2], strict=False):
        inside = [word for word in words[opener + 1 : closer] if word.i < closer - 1 or word.text not in ",."]
        long_words = [word for word in inside if len(word.text) > 4 or word.pos in ("NOUN", "VERB", "ADJ")]
        if not 0 < len(inside) <= _LONGEST_TITLE or any(word.text.islower() for word in [inside[0], *long_words]):
            continue
        nickname = opener > 0 and words[opener - 1].name_label == "PERSON"
        if not nickname and _top(inside).dep in ("nsubj", "nsubjpass", "dobj", "pobj", "appos", "conj", "attr"):
            titles[inside[0].i] = inside
    return titles


def _top(span: list[Word]) -> Word:
    """The word by which a span hangs in its sentence."""
    outside = [word for word in span if not word.head or not span[0].i <= word.head.i <= span[-1].i]
    return next((word for word in reversed(outside) if word.pos != "PUNCT"), span[-1])
