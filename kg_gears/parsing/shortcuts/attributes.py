"""Parts of speech and lemmas by spaCy's own rules, each worked out once for all the words that are alike."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from spacy.matcher import Matcher
from spacy.tokens import Doc
from spacy.tokens._retokenize import set_token_attrs


class Attributes:
    """Stands in for the attribute ruler, which tries all its rules on every word.

    Most rules ask only for one word's tag, label and spelling, and few spellings are named in any.
    """

    def __init__(self, ruler: Any) -> None:
        self._ruler = ruler
        self._simple, self._others = Matcher(ruler.vocab), Matcher(ruler.vocab)
        self._named: set[int] = set()
        self._known: dict[tuple[int, ...], list[int]] = {}
        for number, rule in enumerate(ruler.patterns):
            for pattern in rule["patterns"]:
                spellings = _spellings(pattern)
                (self._others if spellings is None else self._simple).add(str(number), [pattern])
                self._named.update(map(ruler.vocab.strings.add, spellings or ()))

    def set(self, doc: Doc) -> None:
        others = defaultdict(list)
        for number, start, end in self._matches(self._others, doc):
            others[range(start, end)[self._ruler.indices[number]]].append(number)
        rows = doc.to_array(["LOWER", "TAG", "DEP", "IS_SPACE"]).tolist()
        for i, (lower, tag, dep, space) in enumerate(rows):
            key = lower if lower in self._named else 0, tag, dep, space
            if key not in self._known:
                self._known[key] = sorted(number for number, *_ in self._matches(self._simple, doc[i : i + 1]))
            # Later rules overrule earlier ones.
            for number in sorted(self._known[key] + others[i]) if i in others else self._known[key]:
                set_token_attrs(doc[i], self._ruler.attrs[number])

    def _matches(self, matcher: Matcher, words: Any) -> list[tuple[int, int, int]]:
        strings = self._ruler.vocab.strings
        return [(int(strings[key]), start, end) for key, start, end in matcher(words, allow_missing=True)]


def _spellings(pattern: list[dict[str, Any]]) -> list[str] | None:
    """The words that a simple pattern names. None if it is not simple."""
    if len(pattern) > 1 or not pattern[0].keys() <= {"LOWER", "TAG", "DEP", "IS_SPACE"}:
        return None
    wanted = pattern[0].get("LOWER", {"IN": []})
    if isinstance(wanted, str):
        return [wanted]
    return wanted["IN"] if wanted.keys() == {"IN"} else None


class Lemmas:
    """Stands in for the lemmatiser, which remembers only the words that it had to change."""

    def __init__(self, lemmatiser: Any) -> None:
        self._lemmatiser = lemmatiser
        self._known: dict[tuple[int, int, int], str] = {}

    def set(self, doc: Doc) -> None:
        rows = doc.to_array(["LEMMA", "ORTH", "POS", "MORPH"]).tolist()
        for word, (lemma, spelling, pos, morph) in zip(doc, rows, strict=True):
            if not lemma:
                if (key := (spelling, pos, morph)) not in self._known:
                    self._known[key] = self._lemmatiser.lemmatize(word)[0]
                word.lemma_ = self._known[key]
