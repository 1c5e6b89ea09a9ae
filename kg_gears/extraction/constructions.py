"""The constructions that state facts. A fact records the name of the one that found it."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from kg_gears.extraction.clauses import clause_frames
from kg_gears.extraction.frames import Frame
from kg_gears.extraction.verbs import governing_chain, is_predicate, lender_of, subject_of
from kg_gears.language.relatives import antecedent_of, modified_noun
from kg_gears.language.words import Word, own_subject


class Construction(NamedTuple):
    """`find` gives the frames that a word anchors, if any. `confidence` is how far the parse of it is trusted."""

    name: str
    confidence: float
    find: Callable[[Word], list[Frame]]


def existential(verb: Word) -> list[Frame]:
    """There is a lab in Bari."""
    return _clause(verb, verb.child("attr")) if verb.child("expl") else []


def infinitive(verb: Word) -> list[Frame]:
    """Atari tried to buy Amiga."""
    return _clause(verb, subject_of(verb)) if len(governing_chain(verb)) > 1 else []


def relative_clause(verb: Word) -> list[Frame]:
    """Ritchie, who created C."""
    return _clause(verb, subject_of(verb)) if modified_noun(verb) else []


def coordinated_clause(verb: Word) -> list[Frame]:
    """Wirth designed Pascal and taught at Zurich."""
    return _clause(verb, subject_of(verb)) if lender_of(verb) else []


def subordinate_clause(verb: Word) -> list[Frame]:
    """…because Intel bought Altera."""
    return _clause(verb, own_subject(verb)) if verb.head and verb.dep != "conj" else []


def main_clause(verb: Word) -> list[Frame]:
    """Olivetti built typewriters."""
    return _clause(verb, own_subject(verb))


# For each verb, the first that finds anything is the one that counts.
CONSTRUCTIONS = (
    Construction("existential", 0.9, existential),
    Construction("infinitive", 0.85, infinitive),
    Construction("relative-clause", 0.85, relative_clause),
    Construction("coordinated-clause", 0.85, coordinated_clause),
    Construction("subordinate-clause", 0.9, subordinate_clause),
    Construction("main-clause", 0.95, main_clause),
)


def frames_of(word: Word) -> list[tuple[Construction, Frame]]:
    if is_predicate(word):
        for construction in CONSTRUCTIONS:
            if frames := construction.find(word):
                return [(construction, frame) for frame in frames]
    return []


def _clause(verb: Word, subject: Word | None) -> list[Frame]:
    # "tried" is part of the relation "tried to buy", and states nothing alone.
    if not subject or any(lender_of(child) and is_predicate(child) for child in verb.children_of("xcomp")):
        return []
    # A "which" that stands for a whole clause, or a "what", gives a fact about nothing.
    if subject.tag in ("WDT", "WP") and not antecedent_of(subject):
        return []
    return clause_frames(verb, subject)
