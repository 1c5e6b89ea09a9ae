"""How sources are analysed."""

from __future__ import annotations

from dataclasses import dataclass
from urllib.parse import urlsplit

from kg_gears.errors import UsageError


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """The choices that shape a graph. `None` leaves a choice to the stage that it concerns."""

    parser: str = "spacy"
    spacy_model: str = "en_core_web_md"
    corenlp_url: str = "http://localhost:9000"
    corenlp_timeout: int = 120
    resolver: str = "gears-neural"
    model: str | None = None
    window: int | None = None
    abstain_below: float | None = None
    gender_model: str | None = None
    extractor: str = "clauses"
    mapping: str = "default"
    schema: str | None = None
    aliases: str | None = None
    gazetteer: str | None = None
    min_confidence: float | None = None
    text_column: str | None = None
    id_column: str | None = None
    language_check: bool = True
    max_file_size: int = 500
    max_unpacked_size: int = 1000
    max_nesting: int = 500
    max_sentence_length: int = 20_000

    def __post_init__(self) -> None:
        if self.window is not None and self.window < 1:
            raise UsageError(f"The window is {self.window}, but it counts the pronoun's own sentence. Give 1 or more.")
        for name in ("abstain_below", "min_confidence"):
            value = getattr(self, name)
            if value is not None and not 0 <= value <= 1:
                raise UsageError(f"{name.replace('_', '-')} is {value}. Give a probability from 0 to 1, such as 0.6.")
        if self.corenlp_timeout < 1:
            raise UsageError(f"corenlp-timeout is {self.corenlp_timeout}. Give 1 second or more.")
        for name in ("max_file_size", "max_unpacked_size", "max_nesting", "max_sentence_length"):
            if getattr(self, name) < 1:
                raise UsageError(f"{name.replace('_', '-')} is {getattr(self, name)}. Give 1 or more.")
        _check_corenlp_url(self.corenlp_url)


def _check_corenlp_url(url: str) -> None:
    # Settings are stored and shown, so a secret is refused here, and no message repeats the URL.
    if "@" in url:
        raise UsageError("corenlp-url holds credentials. Give them in CORENLP_USERNAME and CORENLP_PASSWORD instead.")
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or any(mark in url for mark in "?# "):
        raise UsageError("corenlp-url is not a server's address. Give one such as http://localhost:9000.")
