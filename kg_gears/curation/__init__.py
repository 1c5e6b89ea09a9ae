"""Turns a user's words into corrections, keeps them, and redoes what rests on them."""

from kg_gears.curation.desk import Desk, Standing
from kg_gears.curation.drafts import Request, Verb
from kg_gears.curation.effects import Effect

__all__ = ["Desk", "Effect", "Request", "Standing", "Verb"]
