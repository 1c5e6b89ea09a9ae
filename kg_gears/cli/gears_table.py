"""The GEARS table of a source: each anaphor and its referent, with their sentences."""

from __future__ import annotations

from collections.abc import Iterator

from rich.console import RenderableType

from kg_gears.cli.tables import table
from kg_gears.cli.terminal import phrase
from kg_gears.records import Findings, Mention

# The paper's mark for an anaphor with no referent.
_NONE = "-"


def gears_table(findings: Findings) -> Iterator[RenderableType]:
    analysis = findings.analysis

    def sentences(*mentions: Mention) -> str:
        indexes = sorted({analysis.sentence_at(mention.start) for mention in mentions})
        return " ".join(analysis.text[analysis.sentences[i].start : analysis.sentences[i].end] for i in indexes)

    rows = (
        [
            sentences(resolution.anaphor),
            resolution.anaphor.text,
            " and ".join(referent.text for referent in resolution.referents) or _NONE,
            sentences(*resolution.referents) or _NONE,
        ]
        for resolution in findings.resolutions
    )
    yield phrase(findings.source.id, "bold")
    yield table(["SA", "A", "R", "SR"], rows)
    yield ""
