"""Finds what each sentence says, as facts in its own words."""

from kg_gears.extraction.extractor import ClauseExtractor

__all__ = ["ClauseExtractor"]
