"""Cuts a long text into parts that can be worked on apart."""

from __future__ import annotations

import re

from kg_gears.parsing.tidying import SENTENCE_END

PART = 30_000
_LONGEST = PART * 3 // 2
# Best first. The rest of a line cut in two would be short, and so could pass for a heading.
_BOUNDARIES = (
    re.compile(r"\n[^\S\n]*\n"),
    re.compile(rf"{SENTENCE_END.pattern}(?<=[\r\n])"),
    SENTENCE_END,
    re.compile(r"[\r\n]+"),
    re.compile(r"\s"),
)


def parts(text: str) -> list[tuple[int, int]]:
    """At least one span, and together the whole text. They depend on it alone, since a boundary can change a result."""
    spans, start = [], 0
    while len(text) - start > _LONGEST:
        found = (boundary.search(text, start + PART, start + _LONGEST) for boundary in _BOUNDARIES)
        end = next((match.end() for match in found if match), start + PART)
        spans.append((start, end))
        start = end
    return [*spans, (start, len(text))]
