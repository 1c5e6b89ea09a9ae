"""Opens a ledger, and changes it one transaction and one revision at a time."""

from __future__ import annotations

import json
import os
import secrets
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kg_gears.errors import LedgerError, UsageError
from kg_gears.ledger import keys, loading, stored_settings, tables, writing
from kg_gears.ledger.codec import dumps, loads
from kg_gears.ledger.reports import Counts
from kg_gears.mapping.graphbrain import Domain
from kg_gears.pipeline import Stage
from kg_gears.records import Findings
from kg_gears.settings import Settings

_WAIT_SECONDS = 5.0
_ENTRIES = "SELECT uri, digest, title, fingerprints, min_confidence FROM sources"
_FIXES = {
    "SQLITE_BUSY": "Another process is writing to it. Let that finish, then run this again.",
    "SQLITE_FULL": "Free some disk space, then run this again.",
    "SQLITE_NOTADB": "It is not a ledger. Name another file with --db.",
    "SQLITE_CORRUPT": "Restore it from a backup, or ingest the sources into a new ledger.",
}


class Revision(NamedTuple):
    """A state of the ledger. The random token tells it from the same number in a copy that went another way."""

    number: int
    token: str


class Entry(NamedTuple):
    """What is needed to tell whether a stored source is up to date."""

    uri: str
    digest: str
    title: str | None
    fingerprints: dict[Stage, str]
    min_confidence: float


def _entry(row: sqlite3.Row) -> Entry:
    return Entry(row[0], row[1], row[2], json.loads(row[3]), row[4])


class Ledger:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._folder = Path(os.path.realpath(path)).parent
        with self._explained():
            self._db = sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)
        self._db.row_factory = sqlite3.Row

    @classmethod
    def open(cls, path: Path, *, collection: str | None = None, create: bool = True) -> Ledger:
        if collection is not None and not (collection.strip() and collection.isprintable()):
            raise UsageError(f"{collection!r} cannot name a collection. Give a short name, such as my-papers.")
        if not create and not path.exists():
            raise UsageError(f"There is no ledger at {path}. Make one with `kg-gears ingest`, or name one with --db.")
        ledger = cls(path)
        try:
            ledger._prepare(collection)
        except BaseException:
            ledger.close()
            raise
        return ledger

    def _prepare(self, collection: str | None) -> None:
        with self.reading() as db:
            version = tables.format_of(db, self.path)
        with self._explained():
            if not version:
                db.execute("PRAGMA journal_mode = WAL")  # Readers see one revision while an ingest goes on.
            db.execute("PRAGMA synchronous = NORMAL")
            db.execute("PRAGMA foreign_keys = ON")
        if version < len(tables.MIGRATIONS):
            with self._writing():
                # Asked again under the lock, since another process may have got there first.
                if (version := tables.format_of(db, self.path)) < len(tables.MIGRATIONS):
                    tables.migrate(db, self.path, version)
                name = collection or f"kg-{secrets.token_hex(4)}"
                db.execute(
                    "INSERT OR IGNORE INTO meta VALUES ('collection', ?), ('settings', '{}'), ('domain', '')", [name]
                )
                self._advance()
        self.collection = self._meta("collection")
        if collection not in (None, self.collection):
            raise UsageError(
                f"{self.path} holds the collection {self.collection!r}, not {collection!r}. "
                "Leave out --collection, or start another ledger with --db."
            )

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if isinstance(error, sqlite3.ProgrammingError | sqlite3.IntegrityError):
                raise
            fix = _FIXES.get(error.sqlite_errorname, "Check that it is a file, in a folder that you may write to.")
            raise LedgerError(f"The ledger {self.path} cannot be used: {error}. {fix}") from None

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with self._explained(), self._db:
            self._db.execute(begin)
            yield self._db

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One revision, for as long as the outermost block lasts."""
        if self._db.in_transaction:
            yield self._db
        else:
            with self._transaction("BEGIN") as db:
                yield db

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._transaction("BEGIN IMMEDIATE") as db:
            yield db

    def _advance(self) -> int:
        return self._db.execute("INSERT INTO revisions (token) VALUES (?)", [secrets.token_hex(16)]).lastrowid or 0

    def _meta(self, name: str) -> str:
        with self.reading() as db:
            return str(db.execute("SELECT value FROM meta WHERE name = ?", [name]).fetchone()[0])

    def revision(self) -> Revision:
        with self.reading() as db:
            return Revision(*db.execute("SELECT number, token FROM revisions ORDER BY number DESC").fetchone())

    def settings(self) -> Settings:
        return stored_settings.restore(self._meta("settings"), self._folder)

    def store_settings(self, settings: Settings) -> bool:
        """Makes `settings` the ledger's defaults, and tells whether they were not already."""
        text = stored_settings.store(settings, self._folder)
        if changed := text != self._meta("settings"):
            with self._writing() as db:
                db.execute("UPDATE meta SET value = ? WHERE name = 'settings'", [text])
        return changed

    def domain(self) -> Domain | None:
        """The schema that the statements were checked against. It is kept whole, so publishing needs no file."""
        text = self._meta("domain")
        return loads(Domain, text) if text else None

    def store_domain(self, domain: Domain | None) -> None:
        text = dumps(replace(domain, files=())) if domain else ""
        if text != self._meta("domain"):
            with self._writing() as db:
                db.execute("UPDATE meta SET value = ? WHERE name = 'domain'", [text])

    def uri(self, given: str) -> str:
        return keys.relative(given, self._folder)

    def entry(self, uri: str) -> Entry | None:
        with self.reading() as db:
            row = db.execute(f"{_ENTRIES} WHERE uri = ?", [uri]).fetchone()
        return _entry(row) if row else None

    def differing(self, fingerprints: Mapping[Stage, str]) -> list[Entry]:
        """The sources that were analysed with other fingerprints."""
        with self.reading() as db:
            query = f"{_ENTRIES} WHERE fingerprints != ? ORDER BY uri"
            rows = db.execute(query, [json.dumps(fingerprints, sort_keys=True)])
            return [_entry(row) for row in rows]

    def in_file(self, file: str) -> list[str]:
        with self.reading() as db:
            return [row[0] for row in db.execute("SELECT uri FROM sources WHERE file = ? ORDER BY uri", [file])]

    def find(self, given: str) -> tuple[str, ...]:
        """The URIs that a user means by a path, a URI as stored, or a source's id."""
        file, mark, fragment = given.partition("#")
        paths = [self.uri(os.path.realpath(given)), self.uri(os.path.realpath(file) + mark + fragment)]
        below = "uri = ?1 OR file = ?1 OR substr(uri, 1, length(?1) + 1) = ?1 || '/'"
        with self.reading() as db:
            for uri in [*paths, given.rstrip("/")] if given else []:
                if rows := db.execute(f"SELECT uri FROM sources WHERE {below} ORDER BY uri", [uri]).fetchall():
                    return tuple(row[0] for row in rows)
            named = [row[0] for row in db.execute("SELECT uri FROM sources WHERE name = ? ORDER BY uri", [given])]
        if len(named) > 1:
            raise UsageError(f"Several sources have the id {given!r}. Choose one of: {', '.join(named)}.")
        if not named:
            raise UsageError(f"{self.path} has no source {given!r}. Give its path, or the URI that `why` shows.")
        return tuple(named)

    def findings(self, uri: str) -> Findings:
        with self.reading() as db:
            return loading.findings(db, uri)

    def put(self, findings: Findings, fingerprints: Mapping[Stage, str], min_confidence: float) -> None:
        """Stores a source, whose URI is already relative, in place of all that was known of it."""
        rows = writing.Rows(findings, keys.source_id(self.collection, findings.source.uri), min_confidence)
        with self._writing() as db:
            rows.write(db, json.dumps(fingerprints, sort_keys=True), self._advance())

    def remove(self, uris: Sequence[str]) -> None:
        with self._writing() as db:
            revision = self._advance()
            for uri in uris:
                writing.remove(db, uri, revision)

    def counts(self) -> Counts:
        with self.reading() as db:
            row = db.execute(
                """SELECT (SELECT count(*) FROM sources), (SELECT coalesce(sum(words), 0) FROM sources),
                (SELECT count(*) FROM passages), (SELECT count(*) FROM resolutions),
                (SELECT count(*) FROM resolutions WHERE status = 'resolved'), (SELECT count(*) FROM facts),
                (SELECT count(DISTINCT kg_id) FROM entities), (SELECT count(DISTINCT kg_id) FROM admitted),
                (SELECT count(*) FROM facts WHERE related),
                (SELECT count(DISTINCT kg_id) FROM statements WHERE held_back NOT NULL)"""
            ).fetchone()
        return Counts(*row)
