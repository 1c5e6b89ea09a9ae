"""What a stage of analysis must offer. Each is built by calling it with the `Settings`.

Building one is cheap, and so is its `fingerprint`, which changes whenever its output might. Models load on first use.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Literal, Protocol, runtime_checkable

from kg_gears.records import Analysis, Fact, Resolution, Sentence

Stage = Literal["parse", "resolve", "extract", "map"]
STAGES: tuple[Stage, ...] = ("parse", "resolve", "extract", "map")


class Parser(Protocol):
    @property
    def fingerprint(self) -> str: ...

    def parse(self, text: str) -> Analysis: ...


class Resolver(Protocol):
    @property
    def fingerprint(self) -> str: ...

    @property
    def min_confidence(self) -> float:
        """The default threshold for facts, on this resolver's scale of confidence."""

    def resolve(self, analysis: Analysis) -> tuple[Resolution, ...]:
        """One verdict for each anaphor, in reading order."""


@runtime_checkable
class PreparingResolver(Protocol):
    """What a resolver may offer as well, so that its heavy work on a long text can be spread over processes."""

    def prepare(self, sentences: Sequence[Sentence]) -> Any:
        """The work on one part of a text that needs no other part, in a form that can be pickled.

        It may be called from another thread while `resolve` runs.
        """

    def resolve(self, analysis: Analysis, prepared: Iterable[Any] | None = None) -> tuple[Resolution, ...]:
        """The same verdicts, whether or not it is given what `prepare` made of each part."""


class Extractor(Protocol):
    @property
    def fingerprint(self) -> str: ...

    def extract(self, analysis: Analysis, resolutions: Sequence[Resolution]) -> tuple[Fact, ...]:
        """The facts in reading order, none surer than the resolutions that it rests on."""
