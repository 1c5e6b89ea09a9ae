"""What a text shows about the class of a named thing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from kg_gears.extraction.polarity import is_negated, is_negative
from kg_gears.language.lexicon import COMPANY_SUFFIXES, PERSON_NOUNS, word_set
from kg_gears.language.names import bare
from kg_gears.language.phrases import conjuncts
from kg_gears.language.words import Word
from kg_gears.mapping.proper_names import ProperName
from kg_gears.mapping.schema import EntityClass
from kg_gears.records import Basis

# Firms, countries and machines are called these too.
_ROLES = word_set(
    "member developer producer leader owner partner operator parent successor predecessor rival enemy pioneer client "
    "customer employer investor player creator designer agent companion neighbour neighbor participant user editor "
    "driver reader assistant speaker sister daughter child victim candidate representative master pilot"
)


@dataclass(slots=True)
class Votes:
    """The text's own words outweigh any number of the tagger's guesses."""

    text: Counter[str] = field(default_factory=Counter)
    tagger: Counter[str] = field(default_factory=Counter)

    def add(self, other: Votes) -> None:
        self.text += other.text
        self.tagger += other.tagger

    def verdict(self) -> tuple[str | None, Basis]:
        votes = self.text or self.tagger
        if not votes:
            return None, "none"
        return min(votes, key=lambda name: (-votes[name], -self.tagger[name], name)), "text" if self.text else "tagger"


class Classifier:
    def __init__(self, classes: Sequence[EntityClass]) -> None:
        self.by_tag = {tag: entity_class.name for entity_class in classes for tag in entity_class.tags}
        self.by_noun = {noun: entity_class.name for entity_class in classes for noun in entity_class.nouns}
        self.person = self.by_tag.get("PERSON")
        self._parents = {entity_class.name: entity_class.parent for entity_class in classes}

    def lineage(self, class_name: str | None) -> Iterator[str]:
        """A class, then each class above it."""
        while class_name:
            yield class_name
            class_name = self._parents.get(class_name)

    def fits(self, class_name: str | None, classes: Sequence[str]) -> bool:
        """Whether a class is one of `classes`, or lies below one."""
        return any(above in classes for above in self.lineage(class_name))

    def of_noun(self, noun: Word) -> str | None:
        lemma = noun.lemma.lower()
        return self.by_noun.get(lemma) or (self.person if lemma in PERSON_NOUNS and lemma not in _ROLES else None)

    def votes(self, name: ProperName) -> Votes:
        """Those of one mention."""
        said = [self._of_form(name), *map(self.of_noun, _descriptions(name))]
        return Votes(Counter(filter(None, said)), Counter(filter(None, [self.by_tag.get(name.tag)])))

    def _of_form(self, name: ProperName) -> str | None:
        """Dr. Hopper, Zilog Inc., the University of Bari; but Veronica Lake is no lake."""
        if name.titles:
            return self.person
        if len(name.words) == 1:
            return None
        if bare(name.words[-1]) in COMPANY_SUFFIXES:
            return self.by_tag.get("ORG")
        if name.tag == "PERSON" and not name.head.child("det"):
            return None
        return self.by_noun.get(name.head.lower) or self.by_noun.get(name.head.lower.removesuffix("s"))


def _descriptions(name: ProperName) -> Iterator[Word]:
    """The nouns that the sentence applies to a name: "the band Queen", "Queen, a band", "Queen is a band"."""
    head, before = name.head, (name.titles or name.words)[0].neighbour(-1)
    if before and before.head is head and before.dep in ("compound", "nmod") and before.text.islower():
        yield before
    yield from (noun for noun in head.children_of("appos") if noun.tag == "NN" and noun.text.islower())
    above = head.head
    if above and head.dep == "appos" and above.tag == "NN" and above.text.islower():
        yield above
    if above and head.dep == "nsubj" and (noun := predicate_noun(above)):
        yield from (member for member in conjuncts(noun) if member.text.islower())


def predicate_noun(copula: Word) -> Word | None:
    """The band of "is a band", if that is affirmed."""
    noun = copula.child("attr") if copula.lemma == "be" else None
    return noun if noun and not is_negated(copula) and not is_negative(noun) else None
