"""One SQLite file that holds everything found in a collection of sources. The only truth."""

from kg_gears.ledger.store import Ledger

__all__ = ["Ledger"]
