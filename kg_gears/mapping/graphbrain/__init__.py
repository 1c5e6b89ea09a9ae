"""GraphBRAIN schemas (.gbs): reading them, and checking statements against them."""

from kg_gears.mapping.graphbrain.checks import entity_fault, statement_fault
from kg_gears.mapping.graphbrain.domain import ROOT, Domain, Field
from kg_gears.mapping.graphbrain.imports import read_domain

__all__ = ["ROOT", "Domain", "Field", "entity_fault", "read_domain", "statement_fault"]
