import os

import pytest


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """An empty folder `texts`, beside the ledger that the test will make."""
    for name in [name for name in os.environ if name.startswith("KG_GEARS_") and "SERVERS" not in name]:
        monkeypatch.delenv(name)
    (folder := tmp_path / "project" / "texts").mkdir(parents=True)
    monkeypatch.chdir(folder.parent)
    return folder
