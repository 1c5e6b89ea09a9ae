import shutil
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _among_the_samples(tmp_path, monkeypatch):
    """A scratch copy of the samples to work in, and an empty cache of parses."""
    monkeypatch.chdir(shutil.copytree(Path(__file__).parent / "data", tmp_path / "data"))
    monkeypatch.setattr("kg_gears.evaluation.parses.user_cache_path", lambda name: tmp_path / "cache")
