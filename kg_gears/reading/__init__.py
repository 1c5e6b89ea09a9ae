"""Files, folders and standard input, read into sources."""

from kg_gears.reading.inputs import read_inputs, watching
from kg_gears.reading.protocol import Reader, Unreadable

__all__ = ["Reader", "Unreadable", "read_inputs", "watching"]
