"""The local web page on which a curator reads a ledger and corrects it."""

from kg_gears.review.server import Server

__all__ = ["Server"]
