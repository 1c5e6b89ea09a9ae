"""Reads labelled corpora, in their own formats, into one record."""

from kg_gears.evaluation.gold.formats import read_gold
from kg_gears.evaluation.gold.records import GoldText

__all__ = ["GoldText", "read_gold"]
