"""Groups a source's proper names into entities."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from kg_gears.language.pronouns import FORMS
from kg_gears.language.word_index import WordIndex
from kg_gears.mapping.evidence import Classifier, Votes
from kg_gears.mapping.proper_names import ProperName, proper_names
from kg_gears.mapping.variants import People, acronyms
from kg_gears.records import Analysis, Entity, Resolution


class NamedEntities:
    def __init__(
        self, analysis: Analysis, resolutions: Sequence[Resolution], words: WordIndex, classifier: Classifier
    ) -> None:
        self._classifier = classifier
        names = [
            name
            for index, sentence in enumerate(analysis.sentences)
            for name in proper_names(sentence, words.sentence(index), classifier.by_noun)
        ]
        self._at = {word.start: name for name in names for word in (*name.titles, *name.words, name.head)}
        self._own_votes = {name: classifier.votes(name) for name in names}
        pronouns = self._count_pronouns(resolutions)

        self._keys = {name: name.key for name in names}
        self._group()
        persons = {key for key, votes in self._votes.items() if self._is_person(votes)}
        people, full_forms = People(names, persons, pronouns), acronyms(names)
        self._keys = {name: full_forms.get(key) or people.full_name(name) or key for name, key in self._keys.items()}
        self._group()

    def name_at(self, offset: int) -> ProperName | None:
        """The name that includes the word at `offset`."""
        return self._at.get(offset)

    def key_of(self, name: ProperName) -> str:
        return self._keys[name]

    def admits(self, key: str, classes: Sequence[str], *, implied: bool) -> bool:
        """Whether an entity is of one of `classes`, or could be, where a verb has `implied` that it is."""
        class_name, basis = self._votes[key].verdict()
        if not classes or self._classifier.fits(class_name, classes):
            return True
        # The tagger is seldom wrong about a place or a person's full name.
        place = class_name is not None and class_name == self._classifier.by_tag.get("GPE")
        full_name = self._is_person(self._votes[key]) and len(self._longest(key).words) > 1
        return implied and basis != "text" and not place and not full_name

    def imply(self, key: str, classes: Sequence[str]) -> None:
        """Counts a verb as the text's word on a class: the entity's own if that fits, or else the first."""
        class_name, _ = self._votes[key].verdict()
        fits = self._classifier.fits(class_name, classes)
        self._votes[key].text[class_name if class_name and fits else classes[0]] += 1

    def entity(self, key: str) -> Entity:
        votes, longest = self._votes[key], self._longest(key)
        aliases = {name.written for name in self._mentions[key]} - {longest.text}
        shared = not (self._is_person(votes) and len(longest.words) == 1)
        return Entity(key, longest.text, *votes.verdict(), named=True, shared=shared, aliases=tuple(sorted(aliases)))

    def _group(self) -> None:
        self._mentions: dict[str, list[ProperName]] = defaultdict(list)
        self._votes: dict[str, Votes] = defaultdict(Votes)
        self._fullest: dict[str, ProperName] = {}
        for name, key in self._keys.items():
            self._mentions[key].append(name)
            # A surname that the tagger took for a firm does not outvote the full name that it was joined to.
            if name.key == key or not self._own_votes[name].tagger or self._own_votes[name].text:
                self._votes[key].add(self._own_votes[name])

    def _longest(self, key: str) -> ProperName:
        if key not in self._fullest:
            own = (name for name in self._mentions[key] if name.key == key)
            # Mixed case before a heading's capitals.
            self._fullest[key] = max(own, key=lambda name: (not name.text.isupper(), len(name.text), name.text))
        return self._fullest[key]

    def _count_pronouns(self, resolutions: Sequence[Resolution]) -> dict[ProperName, set[str]]:
        """Being called "he" or "she" is a vote for a person, though no better than the tagger's."""
        pronouns = defaultdict(set)
        for resolution in resolutions:
            form = FORMS.get(resolution.anaphor.text.lower())
            name = resolution.referent and self.name_at(resolution.referent.head)
            if name and form in ("he", "she") and self._classifier.person:
                pronouns[name].add(str(form))
                self._own_votes[name].tagger[self._classifier.person] = 1
        return pronouns

    def _is_person(self, votes: Votes) -> bool:
        return self._classifier.person is not None and votes.verdict()[0] == self._classifier.person
