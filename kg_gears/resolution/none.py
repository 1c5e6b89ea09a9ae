"""The resolver that resolves nothing, to show what resolution buys."""

from __future__ import annotations

from kg_gears.records import Analysis, Resolution
from kg_gears.settings import Settings


class NoResolver:
    fingerprint = "none"
    min_confidence = 0.5

    def __init__(self, settings: Settings) -> None:
        pass

    def resolve(self, analysis: Analysis) -> tuple[Resolution, ...]:
        return ()
