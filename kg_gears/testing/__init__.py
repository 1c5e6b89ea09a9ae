"""The contract suites that every reader and every sink passes, here or in another package. They need pytest."""

import pytest

# Before they are imported, so that a failure shows its values.
pytest.register_assert_rewrite("kg_gears.testing.readers", "kg_gears.testing.sinks")

from kg_gears.testing.readers import TEXT, ReaderContract  # noqa: E402
from kg_gears.testing.sinks import SinkContract, Target, WholeGraphContract  # noqa: E402

__all__ = ["TEXT", "ReaderContract", "SinkContract", "Target", "WholeGraphContract"]
