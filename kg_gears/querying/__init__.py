"""Read-only queries: Cypher on the embedded index or on Neo4j, and SPARQL on the RDF."""

from kg_gears.querying.asking import ask
from kg_gears.querying.results import Node, Path, Relationship, Result

__all__ = ["Node", "Path", "Relationship", "Result", "ask"]
