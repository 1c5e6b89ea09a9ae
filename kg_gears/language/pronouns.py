"""The personal pronouns and their grammar."""

from __future__ import annotations

from typing import Literal

from kg_gears.language.lexicon import word_set
from kg_gears.language.words import SUBJECTS, Word
from kg_gears.records import Kind

Form = Literal["he", "she", "it", "they"]

_PARADIGMS: dict[Form, str] = {
    "he": "he him his himself",
    "she": "she her hers herself",
    "it": "it its itself",
    "they": "they them their theirs themselves",
}
# Each third-person pronoun with its nominative, which stands for its number and gender.
FORMS: dict[str, Form] = {word: form for form, words in _PARADIGMS.items() for word in words.split()}
FIRST_SINGULAR = word_set("i me my mine myself")
PARTICIPANTS = FIRST_SINGULAR | word_set("we us our ours ourselves you your yours yourself yourselves thou thee thy ye")
RELATIVES = word_set("who whom whose which that")
_POSSESSIVES = word_set("his hers its their theirs my mine our")


def form_of(word: Word) -> Form | None:
    """The form of a third-person pronoun; None for any other word, such as the IT of "IT department"."""
    if word.text == "IT" and word.tag != "PRP":
        return None
    return FORMS.get(word.lower)


def kind_of(pronoun: Word) -> Kind:
    if pronoun.lower.endswith(("self", "selves")):
        return "reflexive"
    if is_possessive(pronoun):
        return "possessive"
    nominative = pronoun.lower in ("he", "she", "they") or (pronoun.lower == "it" and pronoun.dep in SUBJECTS)
    return "nominative" if nominative else "objective"


def is_possessive(pronoun: Word) -> bool:
    if pronoun.lower == "her":
        following = pronoun.neighbour(1)
        ends_phrase = not following or following.pos in ("ADP", "DET", "CCONJ") or following.text in ".,;:!?"
        return (pronoun.dep == "poss" or pronoun.tag == "PRP$") and not ends_phrase
    return pronoun.lower in _POSSESSIVES
