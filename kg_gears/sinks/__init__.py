"""Copies of the ledger in other forms. Each can be rebuilt from it."""

from kg_gears.sinks.protocol import Sink
from kg_gears.sinks.targets import check_target, open_sink

__all__ = ["Sink", "check_target", "open_sink"]
