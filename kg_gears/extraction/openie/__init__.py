"""Stanford OpenIE, through a CoreNLP server that the user runs."""

from kg_gears.extraction.openie.extractor import OpenIeExtractor

__all__ = ["OpenIeExtractor"]
