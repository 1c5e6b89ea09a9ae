"""Tells when a text is plainly not English. A doubtful one passes."""

from __future__ import annotations

import re

from kg_gears.errors import SourceError
from kg_gears.language.lexicon import word_set

# Common in English, and no common word of another language.
_ENGLISH = word_set(
    "the and of that with which this from were they their she his it not but has been would there who when what you"
)
# Function words of the languages that are written mostly in unaccented Latin letters.
_FOREIGN = word_set(
    "der die das und ist nicht mit von zu den dem ein eine sich auf im des als auch wurde er sie "
    "le la les et est une un dans pour que qui sur du de au il elle pas ne se par avec "
    "el los las y en con por para una es del su al fue lo di che per non della sono nel gli da dei ha "
    "os uma em com dos na ao foi um het een van op voor zijn niet dat te aan werd "
    "och att som av det og til ikke af har ett ja oli ei se joka ovat sen kun "
    "yang dan dengan untuk dari ini itu pada ve bir bu ile olarak nie jest w z od je za cu din pe az egy hogy "
    "ad cum sed ut quod sunt non qui quae ab ex wa ya kwa katika ang ng sa mga"
)
_QUOTATION = re.compile(r'"[^"]*"|“[^“”]*”|«[^«»]*»|‘[^‘’]*’')
# Chinese, Japanese and Thai put no space between words.
_WORD = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff]{1,2}|[^\W\d_]+")
_SAMPLES, _SAMPLE_SIZE = 100, 400
_FEWEST_WORDS, _FEWEST_SAMPLES = 30, 3
_LONG = 12_000  # Characters.


def check_english(text: str) -> None:
    # Lists of names and numbers are neither.
    samples = [_words(text[start : start + _SAMPLE_SIZE]) for start in _starts(text)]
    english, foreign = sum(map(_is_english, samples)), sum(map(_is_foreign, samples))
    if len(text) > _LONG:
        refused = foreign > max(english / 2, _FEWEST_SAMPLES)
    else:
        # An abstract often comes with its translation.
        refused = foreign > max(2 * english, _FEWEST_SAMPLES) or _is_foreign(_words(text))
    if refused:
        raise SourceError(
            "Much or all of it is not in English, the only language that can be analysed. "
            "Translate it, leave it out, or give --language-check false."
        )


def _starts(text: str) -> range:
    return range(0, len(text), max(_SAMPLE_SIZE, len(text) // _SAMPLES))


def _words(text: str) -> list[str]:
    return _WORD.findall(_QUOTATION.sub(" ", text))


def _is_english(words: list[str]) -> bool:
    return sum(word.lower() in _ENGLISH for word in words) > 0.025 * len(words)


def _is_foreign(words: list[str]) -> bool:
    if len(words) < _FEWEST_WORDS or _is_english(words):
        return False
    # Names are capitalised in any language, and say nothing about the text's.
    common = [word for word in words if not word[0].isupper()]
    if len(common) < 0.45 * len(words):
        return False
    foreign = [word for word in common if word in _FOREIGN or not word.isascii()]
    return len(foreign) >= 0.15 * len(common) and len(set(foreign)) >= 5
