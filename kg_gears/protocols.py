"""What a stage of analysis must offer. Each is built by calling it with the `Settings`.

Building one is cheap, and so is its `fingerprint`, which changes whenever its output might. Models load on first use.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from kg_gears.records import Analysis, Fact, Resolution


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


class Extractor(Protocol):
    @property
    def fingerprint(self) -> str: ...

    def extract(self, analysis: Analysis, resolutions: Sequence[Resolution]) -> tuple[Fact, ...]:
        """The facts in reading order, none surer than the resolutions that it rests on."""
