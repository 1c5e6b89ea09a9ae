"""Prolog facts: the graph as a sink, and parse trees as the GEARS paper writes them."""
