"""Brings a ledger up to date with its inputs: what needs doing, who does it, and what is written."""

from kg_gears.ingestion.intake import Input, Intake
from kg_gears.ingestion.sources import stale
from kg_gears.ingestion.staffing import Staffing, Workers

__all__ = ["Input", "Intake", "Staffing", "Workers", "stale"]
