"""Joins the short forms of a name to the full one, within one source and only where one reading is possible."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

from kg_gears.language.lexicon import FEMALE_TITLES, MALE_TITLES, word_set
from kg_gears.language.names import bare
from kg_gears.language.words import SUBJECTS
from kg_gears.mapping.proper_names import ProperName

_GENDERED = MALE_TITLES | FEMALE_TITLES
_LIFE_EVENTS = word_set("bear die marry graduate study retire")
_BEFORE_FIRST_NAME = word_set("sir dame uncle aunt")
# These pick out someone by marriage or rank, who need not be the one whose full name the text gives.
_OF_STATION = _GENDERED - _BEFORE_FIRST_NAME - {"mr", "ms"}


def acronyms(names: Sequence[ProperName]) -> dict[str, str]:
    """The key of the full name for each acronym that the text defines: "Digital Equipment Corporation (DEC)"."""
    meanings = defaultdict(set)
    for full, short in pairwise(names):
        opener, closer = short.words[0].neighbour(-1), short.words[-1].neighbour(1)
        if not (opener and closer and opener is full.words[-1].neighbour(1) and opener.text + closer.text == "()"):
            continue
        letters = iter(full.text.upper())
        abbreviates = short.text[0] == full.text[0] and all(letter in letters for letter in short.text)
        if len(full.words) > 1 and len(short.text) > 1 and short.text.isupper() and abbreviates:
            meanings[short.key].add(full.key)
    return {short: full.pop() for short, full in meanings.items() if len(full) == 1}


class People:
    """The full names of a source's people. `pronouns` gives the mentions that are called "he" or "she"."""

    def __init__(
        self, names: Sequence[ProperName], persons: Collection[str], pronouns: Mapping[ProperName, set[str]]
    ) -> None:
        self._called = pronouns.keys()
        self._pronouns: dict[str, set[str]] = defaultdict(set)
        for name, forms in pronouns.items():
            self._pronouns[name.key] |= forms
        self._by_first: dict[str, set[str]] = defaultdict(set)
        self._by_last: dict[str, set[str]] = defaultdict(set)
        self._titles: dict[str, set[str]] = defaultdict(set)
        self._family_titles: dict[str, set[str]] = defaultdict(set)
        self._firms: set[str] = set()
        for name in names:
            first, last, titles = bare(name.words[0]), bare(name.words[-1]), set(map(bare, name.titles))
            self._titles[name.key] |= titles
            self._family_titles[last] |= titles & _GENDERED
            if len(name.words) == 1:
                continue
            if name.key not in persons:
                self._firms.update([first] if name.tag == "ORG" else [])
            elif name.text != name.written or not titles:  # Mrs. Charles Musgrove is never plain Charles.
                self._by_first[first].add(name.key)
                self._by_last[last].add(name.key)

    def full_name(self, short: ProperName) -> str | None:
        """The key of the one person whom a one-word name can mean."""
        if len(short.words) > 1:
            return None
        word, titles = bare(short.words[0]), set(map(bare, short.titles))
        if titles:
            candidates = (self._by_first if titles & _BEFORE_FIRST_NAME else self._by_last).get(word, set())
            titled = {key for key in candidates if titles <= self._titles[key]}
            if len(titled) == 1:
                return titled.pop()
        else:
            candidates = self._by_first.get(word, set()) | self._by_last.get(word, set())
        if len(candidates) != 1:
            return None
        (key,) = candidates
        return key if (self._can_bear(key, word, titles) if titles else self._is_personal(short)) else None

    def _can_bear(self, key: str, surname: str, titles: set[str]) -> bool:
        # With a Mrs. Croft about, Admiral Croft need not be the Croft whose first name is known.
        if titles & _OF_STATION or self._family_titles[surname] - titles:
            return False
        if titles & _GENDERED and self._titles[key]:  # Mr. Wentworth is not Captain Frederick Wentworth.
            return False
        other_gender = "she" if titles & MALE_TITLES else "he" if titles & FEMALE_TITLES else None
        return other_gender not in self._pronouns.get(key, ())

    def _is_personal(self, short: ProperName) -> bool:
        """Not "in Washington", "at Ford", "the Ford", nor Ford beside the Ford Motor Company."""
        head = short.head
        located = head.dep == "pobj" and head.head is not None and head.head.lower in ("in", "at", "near")
        if head.child("det") or (located and short.tag != "PERSON") or short.tag == "WORK_OF_ART":
            return False
        lives = head.dep in SUBJECTS and head.head is not None and head.head.lemma in _LIFE_EVENTS
        return short.tag == "PERSON" or bare(head) not in self._firms or short in self._called or lives
