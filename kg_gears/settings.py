"""How sources are analysed."""

from __future__ import annotations

from dataclasses import dataclass

from kg_gears.errors import UsageError


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """The choices that shape a graph. `None` leaves a choice to the stage that it concerns."""

    parser: str = "spacy"
    spacy_model: str = "en_core_web_md"
    resolver: str = "gears"
    window: int | None = None
    abstain_below: float | None = None
    gender_model: str | None = None
    extractor: str = "clauses"
    mapping: str = "default"
    min_confidence: float | None = None

    def __post_init__(self) -> None:
        if self.window is not None and self.window < 1:
            raise UsageError(f"The window is {self.window}, but it counts the pronoun's own sentence. Give 1 or more.")
        for name in ("abstain_below", "min_confidence"):
            value = getattr(self, name)
            if value is not None and not 0 <= value <= 1:
                raise UsageError(f"{name.replace('_', '-')} is {value}. Give a probability from 0 to 1, such as 0.6.")
