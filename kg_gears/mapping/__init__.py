"""Turns facts into entities and typed statements."""

from kg_gears.mapping.mapper import Mapper

__all__ = ["Mapper"]
