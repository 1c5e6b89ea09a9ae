"""Settings as the ledger keeps them: with files relative to it, so that they are found from any working folder."""

from __future__ import annotations

import json
import os
from dataclasses import fields
from pathlib import Path

from kg_gears.errors import LedgerError
from kg_gears.ledger.keys import relative
from kg_gears.settings import Settings

_MAY_BE_FILES = ("mapping", "schema", "aliases", "gazetteer", "spacy_model", "gender_model", "model")


def store(settings: Settings, folder: Path) -> str:
    stored = {}
    for field in fields(Settings):
        value = getattr(settings, field.name)
        is_file = field.name in _MAY_BE_FILES and value != field.default and Path(value).exists()
        stored[field.name] = {"file": relative(os.path.realpath(value), folder)} if is_file else value
    return json.dumps(stored)


def restore(text: str, folder: Path) -> Settings:
    stored = json.loads(text)
    if unknown := sorted(stored.keys() - {field.name for field in fields(Settings)}):
        raise LedgerError(f"The ledger has the setting {unknown[0]!r}, from a newer kg-gears. Upgrade to use it.")
    for name, value in stored.items():
        if isinstance(value, dict):
            stored[name] = os.path.normpath(folder / value["file"])
    return Settings(**stored)
