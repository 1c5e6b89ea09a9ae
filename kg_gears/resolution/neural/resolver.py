"""Orders the work of `gears-neural` on one text."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path

from kg_gears.fingerprints import fingerprint, rules
from kg_gears.language.quotations import Quotations
from kg_gears.records import Analysis, Resolution
from kg_gears.resolution import precision
from kg_gears.resolution.by_syntax import add_relatives, add_speakers
from kg_gears.resolution.discourse import Discourse
from kg_gears.resolution.gears import GearsRules
from kg_gears.resolution.gender import model as gender_model
from kg_gears.resolution.neural import model as files
from kg_gears.resolution.neural.decisions import NOUN_PHRASE_FROM, Decisions
from kg_gears.resolution.neural.features import TYPES, Features, Pairs
from kg_gears.resolution.neural.scorer import Floats, Reading, Scorer
from kg_gears.resolution.rule_based import DEFAULT_WINDOW
from kg_gears.resolution.verdicts import Verdicts
from kg_gears.settings import Settings

ABSTAIN_BELOW = 0.4
# Anaphors are scored this many at a time, which keeps memory flat however long the text.
_BLOCK = 32


class GearsNeural:
    name = "gears-neural"
    min_confidence = 0.7

    def __init__(self, settings: Settings) -> None:
        self._window = settings.window or DEFAULT_WINDOW
        self._abstain_below = ABSTAIN_BELOW if settings.abstain_below is None else settings.abstain_below
        self._gender_path = gender_model.path_of(settings.gender_model)
        self.model = files.read(Path(settings.model) if settings.model else files.SHIPPED)

    @cached_property
    def fingerprint(self) -> str:
        choices = self.name, self._window, self._abstain_below, self.model.checksums, self.model.curves
        return fingerprint(choices, self._gender_path, precision.TABLE, rules("language", "resolution"))

    def resolve(self, analysis: Analysis) -> tuple[Resolution, ...]:
        discourse = Discourse(analysis)
        return self.decide(discourse).records(discourse, self.name, self._abstain_below)

    def decide(self, discourse: Discourse, noun_from: float = NOUN_PHRASE_FROM) -> Verdicts:
        quotations = Quotations(discourse.analysis.text)
        gears = GearsRules(discourse, gender_model.load(self._gender_path), self._window)
        features = Features(gears, quotations)
        decisions = Decisions(gears, features, self.model.curves, max(noun_from, self._abstain_below))
        for pairs, scores in self._scored(discourse, features):
            decisions.take(pairs, scores)
        add_speakers(decisions.verdicts, gears, quotations)
        add_relatives(decisions.verdicts, gears)
        return decisions.verdicts

    def _scored(self, discourse: Discourse, features: Features) -> Iterator[tuple[Pairs, Floats]]:
        reading = Reading(_scorer(self.model.folder, tuple(self.model.checksums.values())), discourse)
        anaphors = [phrase for phrase in discourse.phrases if TYPES[features.types[phrase.index]] != "name"]
        for start in range(0, len(anaphors), _BLOCK):
            pairs = features.pairs(anaphors[start : start + _BLOCK])
            yield pairs, reading.scores(pairs)


@cache
def _scorer(folder: Path, checksums: tuple[str, ...]) -> Scorer:
    """One for each model, however many resolvers use it. The checksums tell a model from its retrained self."""
    return Scorer(files.read(folder))
