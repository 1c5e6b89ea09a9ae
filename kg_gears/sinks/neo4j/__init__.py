"""Neo4j, through the official driver."""

from kg_gears.sinks.neo4j.sink import Neo4jSink

__all__ = ["Neo4jSink"]
