"""Runs tasks here, in local processes or on a Dask cluster. It knows nothing of what they do."""

from kg_gears.workers.capacity import default_workers
from kg_gears.workers.pools import Inline, Local, Pool
from kg_gears.workers.tasks import Done, OvertimeError, start_clock

__all__ = ["Done", "Inline", "Local", "OvertimeError", "Pool", "default_workers", "start_clock"]
