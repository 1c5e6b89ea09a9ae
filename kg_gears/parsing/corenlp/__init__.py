"""Stanford CoreNLP, through a server that the user runs."""

from kg_gears.parsing.corenlp.parser import CoreNlpParser

__all__ = ["CoreNlpParser"]
