"""The property graph in an embedded Cypher engine, `ladybug`. It is an index, and can always be deleted."""

from kg_gears.sinks.embedded.index import connect

__all__ = ["connect"]
