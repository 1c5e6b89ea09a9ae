"""The labelled texts that a shipped model may learn from, parsed once and kept in the user's cache."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from kg_gears.fingerprints import fingerprint
from kg_gears.ledger import codec
from kg_gears.parsing.spacy import SpacyParser
from kg_gears.records import Analysis
from kg_gears.settings import Settings


def parsed(files: Iterable[Path]) -> Iterator[tuple[dict[str, Any], Analysis]]:
    """Each text's labels and analysis. Noncommercial texts are left out, so that anyone may use the result."""
    parser = SpacyParser(Settings())
    cache = user_cache_path("kg-gears") / "parses" / parser.fingerprint
    cache.mkdir(parents=True, exist_ok=True)
    for file in files:
        for gold in map(json.loads, file.read_bytes().splitlines()):
            if gold.get("noncommercial"):
                continue
            kept = cache / fingerprint(gold["text"])
            if not kept.exists():
                kept.with_suffix(".partial").write_bytes(codec.pack(parser.parse(gold["text"])))
                kept.with_suffix(".partial").replace(kept)
            yield gold, codec.unpack(kept.read_bytes())
