"""Digests of a stage's settings, rules and model, by which the ledger knows what is stale."""

from __future__ import annotations

import hashlib
from functools import cache
from pathlib import Path

from kg_gears.resources import PACKAGE


def fingerprint(*parts: object) -> str:
    """A short digest of `parts`: a path by its content, anything else by its `repr`."""
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part.read_bytes() if isinstance(part, Path) else repr(part).encode())
        digest.update(b"\0")
    return digest.hexdigest()[:16]


@cache
def rules(*parts: str) -> str:
    """A digest of the named subpackages and modules. The rules are code, so no version number can be forgotten."""
    paths = [PACKAGE / part for part in parts]
    files = [file for path in paths for file in (sorted(path.rglob("*.py")) if path.is_dir() else [path])]
    return fingerprint(*(file.read_text("utf-8") for file in files))
