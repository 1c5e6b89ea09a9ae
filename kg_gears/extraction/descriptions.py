"""Facts with no verb, in which a noun says what a name is: "Zilog, a chip maker"."""

from __future__ import annotations

from kg_gears.extraction.brackets import bracket_at, is_bracketed
from kg_gears.extraction.coordination import is_disjunction, members
from kg_gears.extraction.frames import Frame, Phrase
from kg_gears.extraction.naming import name_before, name_given, name_picked
from kg_gears.extraction.nouns import BAND_NOUNS, KIN, MEDIA, MUSICIANS, PARTIES, RANGES, WINNERS, WORK_NOUNS
from kg_gears.extraction.polarity import is_negated, is_negative
from kg_gears.extraction.spans import argument_words, is_time
from kg_gears.extraction.verbs import subject_of
from kg_gears.language.lexicon import ORGANISATION_NOUNS, PERSON_NOUNS
from kg_gears.language.names import is_name, name_words
from kg_gears.language.phrases import core
from kg_gears.language.words import Word, own_subject
from kg_gears.records import Relation

_OF_PEOPLE = PERSON_NOUNS | KIN
_GROUPS = ORGANISATION_NOUNS | BAND_NOUNS
_DESCRIPTORS = PERSON_NOUNS | ORGANISATION_NOUNS | WORK_NOUNS | BAND_NOUNS | MUSICIANS | MEDIA | WINNERS


def apposition(word: Word) -> list[Frame]:
    """Zilog, a chip maker; his wife, Mary; The son of a baker, he…"""
    above = word.head
    if above and _is_common(word) and _is_fronted(word, above) and (subject := own_subject(above)):
        return _is_a([subject], members(word))
    if word.i == 1 and word.text in PARTIES and above and _is_set_off(word) and (subject := own_subject(above)):
        return _is_a([subject], [word]) if subject is not word else []
    if name := name_given(word):
        return _is_a([name], [word], before=word.neighbour(1))
    # A bracket may hold anything, but "Ada (daughter of Byron)" is clear.
    if (
        word.dep != "appos"
        or not above
        or (is_bracketed(word, above) and not (word.lower in KIN and word.child("prep")))
    ):
        return []
    if is_name(word) and _is_common(above) and above.i < word.i:
        # "(age class, ID)" is a list.
        if is_bracketed(above, word.sentence[0]) and above.lemma not in _DESCRIPTORS | KIN:
            return []
        listed = [name for name in members(word) if is_name(name)]
        frames = _is_a(listed if above.tag == "NNS" else [word], [above], before=word.subtree()[0])
        # "his wife, the actress Anna Berg"
        outer = above.head if above.dep == "appos" and above.tag == "NN" else None
        if outer and outer.tag == "NN" and outer.lower in KIN and outer.child("poss"):
            frames += _is_a([word], [outer], before=above.subtree()[0])
        return frames
    if (
        (is_name(above) or above.lower in ("he", "she"))
        and word.tag == "NN"
        and _is_common(word)
        and (word.child("det", "poss") or any(noun.child("prep") for noun in members(word)))
    ):
        return _is_a([above], [noun for noun in members(word) if _is_common(noun)])
    return []


def descriptor(name: Word) -> list[Frame]:
    """Intel engineer Ted Hoff; the GEARS system."""
    if span := name_before(name):
        ends = [Phrase(span, span[-1], "subject")], [Phrase([name], name, "object")]
        return [Frame(name, Relation("is", "be", name.start), *ends, [], True)]
    noun = descriptor_of(name)
    if not noun:
        return []
    phrase = Phrase(name.sentence[noun.subtree()[0].i : noun.i + 1], noun, "object")
    subjects = [Phrase(name.sentence[noun.i + 1 : name.i + 1], name, "subject")]
    if noun.tag == "NNS":
        subjects += [Phrase(core(other), other, "subject") for other in members(name)[1:] if is_name(other)]
    return [Frame(noun, Relation("is", "be", noun.start), subjects, [phrase], [], True)]


def example(link: Word) -> list[Frame]:
    """Languages such as Pascal; her novels include Emma; one of the first programs is Eliza."""
    plural = link.child("pobj")
    if plural and (picked := name_picked(plural)) and picked.head and _is_common(plural):
        return [frame._replace(anchor=picked.head, presupposed=False) for frame in _is_a([picked], [plural])]
    if _exemplifies(link):
        noun, first = link.head, link.child("pobj")
    elif link.lemma == "include" and not is_negated(link):
        noun, first = own_subject(link), link.child("dobj")
    else:
        return []
    if not noun or not first or noun.tag != "NNS" or not _is_common(noun) or noun.i > link.i:
        return []
    before = link.subtree()[0] if link.head is noun else None
    frames = _is_a([name for name in members(first) if is_name(name)], [noun], before=before)
    return [frame._replace(anchor=link, presupposed=False) for frame in frames]


def possessive(owner: Word) -> list[Frame]:
    """Commodore's Amiga."""
    owned = owner.head
    if owner.dep != "poss" or not owned or not is_name(owner) or not is_name(owned) or not owner.child("case"):
        return []
    ending = owner.children_of("case")[0]
    if not owner.i < ending.i < owned.i or (ending.name_label and ending.name_label == owned.name_label):
        return []
    # "Ann's leaving Bath" is an event.
    if any(word.text.islower() and word.lower.endswith("ing") for word in owned.sentence[ending.i + 1 : owned.i][-1:]):
        return []
    subject, object_ = Phrase(name_words(owner), owner, "subject"), owned.sentence[ending.i + 1 : owned.i + 1]
    return [
        Frame(owner, Relation("has", "have", ending.start), [subject], [Phrase(object_, owned, "object")], [], True)
    ]


def affiliation(name: Word) -> list[Frame]:
    """Brian May of the band Queen; Ann Lee (Green Party)."""
    link = name.neighbour(1) if name.name_label == "PERSON" else None
    if link and link.text == "," and (after := link.neighbour(1)) and after.head is name:
        link = after
    group = link.child("pobj") if link and link.lower == "of" and not link.name_label else None
    if (inside := bracket_at(link)[1:-1]) and all(word.name_label == "ORG" for word in inside):
        group = inside[-1] if inside[-1].lower in _GROUPS else None
    if not link or not group or not (group.name_label == "ORG" or group.lemma in _GROUPS):
        return []
    subject, object_ = Phrase(name_words(name), name, "subject"), Phrase(argument_words(group), group, "object")
    return [Frame(name, Relation("is of", "be of", link.start), [subject], [object_], [], True)]


def descriptor_of(name: Word) -> Word | None:
    """The noun that stands before a name like a title: the singer of "singer Ian Curtis"."""
    if name.pos != "PROPN" or name.dep == "compound":
        return None
    nouns = [word for word in name.children_of("compound", "nmod") if word.i < name.i and word.text.islower()]
    noun = nouns[-1] if nouns else None
    if not noun or noun.lemma not in _DESCRIPTORS or not name.sentence[noun.i + 1].text[0].isupper():
        return None
    return noun


def instances(noun: Word) -> list[Word]:
    """The names that a plural noun covers: "the actors Ann and Bob", "films such as Alien"."""
    if noun.tag != "NNS" or not _is_common(noun) or is_negative(noun):
        return []
    firsts = [word for word in noun.children_of("appos") if not is_bracketed(word, noun)]
    firsts += [word for link in noun.children_of("prep") if _exemplifies(link) for word in link.children_of("pobj")]
    if (verb := noun.head) and noun.dep == "nsubj" and verb.lemma == "include" and not is_negated(verb):
        firsts += verb.children_of("dobj")
    return [
        name for first in firsts if not is_disjunction(listed := members(first)) for name in listed if is_name(name)
    ]


def plural_over(name: Word) -> Word | None:
    """The plural noun that has a name among its instances."""
    first = next(word for word in (name, *name.ancestors()) if word.dep != "conj" or not word.head)
    above = first.head
    nouns = [above, above.head, own_subject(above)] if above else []
    return next((noun for noun in nouns if noun and name in instances(noun)), None)


def described(noun: Word) -> Word:
    """What a noun is said of, or else the noun: Alien for the film of "Alien is a film"."""
    above = noun.head
    if not above or not _is_common(noun) or is_negative(noun):
        return noun
    if noun.dep == "appos" and is_name(above):
        return above
    if (whole := above.head) and whole.dep == "attr" and ranged(whole) is noun and described(whole) is not whole:
        return described(whole)
    if noun.dep == "attr" and above.lemma == "be" and not is_negated(above) and not above.child("expl"):
        subject = subject_of(above)
        if subject and (
            is_name(subject) or subject.lower in ("he", "she") or noun.lemma in WORK_NOUNS or _is_model(subject)
        ):
            return subject
    return noun


def ranged(noun: Word) -> Word | None:
    """The games of "a series of games"."""
    link = noun.neighbour(1) if noun.lower in RANGES else None
    inner = link.child("pobj") if link and link.lower == "of" and link.head is noun else None
    return inner if inner and _is_common(inner) and inner.tag == "NNS" else None


def _is_a(names: list[Word], nouns: list[Word], before: Word | None = None) -> list[Frame]:
    subjects = [Phrase(core(name), name, "subject") for name in names]
    objects = [Phrase(argument_words(noun, before=before), noun, "object") for noun in nouns]
    if not subjects or not objects:
        return []
    return [Frame(nouns[0], Relation("is", "be", nouns[0].start), subjects, objects, [], True)]


def _exemplifies(link: Word) -> bool:
    such = link.neighbour(-1)
    return link.lower == "including" or (link.lower == "as" and such is not None and such.lower == "such")


def _is_common(word: Word) -> bool:
    return word.pos == "NOUN" and not is_name(word) and not is_time(word)


def _is_fronted(noun: Word, verb: Word) -> bool:
    if noun.lemma not in _OF_PEOPLE or noun.dep not in ("nsubj", "nsubjpass", "npadvmod", "dep", "advcl", "ccomp"):
        return False
    subject = own_subject(verb)
    comma = subject.subtree()[0].neighbour(-1) if subject and noun.i < subject.i else None
    return bool(comma and comma.text == "," and noun.child("det") and noun.subtree()[0].i == 0)


def _is_model(number: Word) -> bool:
    """True of the 504 of "the Avro 504"."""
    return number.tag == "CD" and any(word.pos == "PROPN" for word in number.children_of("compound", "nmod"))


def _is_set_off(party: Word) -> bool:
    """True of "A Republican, she…"."""
    return [word.lower for word in party.sentence[:3:2]] == ["a", ","]
