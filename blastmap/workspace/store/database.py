"""One SQLite file for every browser's campaigns, each with the steps of its history."""

import os
import sqlite3
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from platformdirs import user_data_path

from blastmap.errors import BlastmapError
from blastmap.workspace.store.header import Header
from blastmap.workspace.store.packing import Packed, unpack

SCHEMA_VERSION = 1
MOST_BYTES = 2_000_000_000
MOST_UNTOUCHED = 30
"""Links and examples, for each browser."""

_SCHEMA = f"""
CREATE TABLE campaigns (id TEXT PRIMARY KEY, browser TEXT, is_work INT, saved_at REAL, header TEXT);
CREATE INDEX of_browser ON campaigns (browser);
CREATE TABLE steps (
    campaign TEXT REFERENCES campaigns ON DELETE CASCADE, number INT, body BLOB,
    PRIMARY KEY (campaign, number)
);
CREATE TABLE parts (hash TEXT PRIMARY KEY, content BLOB);
CREATE TABLE uses (
    campaign TEXT, number INT, hash TEXT,
    FOREIGN KEY (campaign, number) REFERENCES steps ON DELETE CASCADE
);
CREATE INDEX of_step ON uses (campaign, number);
CREATE INDEX of_part ON uses (hash);
CREATE TABLE adopted (draft TEXT PRIMARY KEY);
PRAGMA user_version = {SCHEMA_VERSION};
"""


class FullError(BlastmapError):
    pass


class Store:
    def __init__(self, folder: Path, most_bytes: int = MOST_BYTES) -> None:
        self.path, self.most_bytes = folder / "campaigns.sqlite", most_bytes
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.RLock()

    def headers(self, browser: str) -> list[Header]:
        """The latest used first."""
        with self._transaction() as sql:
            rows = sql.execute("SELECT id, header FROM campaigns WHERE browser = ?", [browser])
            headers = [_header(browser, *row) for row in rows]
        return sorted(headers, key=lambda header: (-header.used_at, -header.saved_at))

    def header(self, browser: str, id: str) -> Header | None:
        with self._transaction() as sql:
            query = "SELECT id, header FROM campaigns WHERE browser = ? AND id = ?"
            row = sql.execute(query, [browser, id]).fetchone()
        return row and _header(browser, *row)

    def read(self, id: str, number: int, before: Packed | None) -> Packed:
        with self._transaction() as sql:

            def blob(query: str, *keys: object) -> bytes:
                return bytes((sql.execute(query, keys).fetchone() or [b""])[0])

            body = blob(
                "SELECT CAST(body AS BLOB) FROM steps WHERE campaign = ? AND number = ?", id, number
            )
            query = "SELECT CAST(content AS BLOB) FROM parts WHERE hash = ?"
            return unpack(body, lambda digest: blob(query, digest), before)

    def write(self, header: Header, steps: Mapping[int, Packed], adopting: str = "") -> None:
        """All of it or none. Steps outside the header's span are dropped."""
        try:
            self._write(header, steps, adopting)
        except FullError:
            with self._transaction() as sql:
                sql.execute("DELETE FROM campaigns WHERE NOT is_work AND id != ?", [header.id])
                _sweep(sql)
            self._write(header, steps, adopting)

    def delete(self, id: str) -> None:
        with self._transaction() as sql:
            sql.execute("DELETE FROM campaigns WHERE id = ?", [id])
            _sweep(sql)

    def has_adopted(self, draft: str) -> bool:
        with self._transaction() as sql:
            return bool(sql.execute("SELECT 1 FROM adopted WHERE draft = ?", [draft]).fetchone())

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _write(self, header: Header, steps: Mapping[int, Packed], adopting: str) -> None:
        text = header.model_dump_json()
        with self._transaction() as sql:
            sql.execute(
                "INSERT INTO campaigns VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (id) "
                "DO UPDATE SET is_work = ?3, saved_at = ?4, header = ?5",
                [header.id, header.browser, header.is_work, header.saved_at, text],
            )
            for number, step in steps.items():
                _put_step(sql, header.id, number, step)
            sql.execute(
                "DELETE FROM steps WHERE campaign = ? AND number NOT BETWEEN ? AND ?",
                [header.id, header.first, header.last],
            )
            if not header.is_work:
                sql.execute(
                    "DELETE FROM campaigns WHERE id IN (SELECT id FROM campaigns WHERE browser = ? "
                    "AND NOT is_work ORDER BY saved_at DESC LIMIT -1 OFFSET ?)",
                    [header.browser, MOST_UNTOUCHED],
                )
            if adopting:
                sql.execute("INSERT INTO adopted VALUES (?)", [adopting])
            _sweep(sql)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                self._connection = self._connection or self._connect()
                with self._connection:
                    yield self._connection
            except (sqlite3.Error, OSError) as error:
                if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
                    raise FullError(
                        "The store of campaigns, or its disk, is full. To make room, delete some "
                        "under Campaign, Earlier work."
                    ) from None
                cause = getattr(error, "strerror", None) or error
                raise BlastmapError(f"{self.path} cannot be used ({cause}).") from None

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        sql = sqlite3.connect(self.path, check_same_thread=False, isolation_level="IMMEDIATE")
        try:
            (version,) = sql.execute("PRAGMA user_version").fetchone()
            if version > SCHEMA_VERSION:
                raise BlastmapError(f"{self.path} is from a newer blastmap. Upgrade this one.")
            (page_bytes,) = sql.execute("PRAGMA page_size").fetchone()
            # With a write-ahead log a commit outlives a killed server, and need not wait for disk.
            sql.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;"
                f"PRAGMA max_page_count = {self.most_bytes // page_bytes};"
                + ("" if version else f"BEGIN; {_SCHEMA} COMMIT;")
            )
        except BaseException:
            sql.close()
            raise
        return sql


def open_store() -> Store:
    home = os.environ.get("BLASTMAP_HOME")
    return _store_in(Path(home) if home else user_data_path("blastmap", appauthor=False))


_store_in = cache(Store)


def _header(browser: str, id: str, text: str) -> Header:
    """A damaged header is listed all the same, and says what is wrong when it is opened."""
    with suppress(ValueError):
        return Header.model_validate_json(text)
    return Header(id=id, browser=browser, title="A damaged campaign", is_work=True, step=-1)


def _put_step(sql: sqlite3.Connection, id: str, number: int, step: Packed) -> None:
    sql.execute("DELETE FROM steps WHERE campaign = ? AND number = ?", [id, number])
    sql.execute("INSERT INTO steps VALUES (?, ?, ?)", [id, number, step.body])
    for key, digest in step.hashes.items():
        sql.execute("INSERT INTO uses VALUES (?, ?, ?)", [id, number, digest])
        if not sql.execute("SELECT 1 FROM parts WHERE hash = ?", [digest]).fetchone():
            sql.execute("INSERT INTO parts VALUES (?, ?)", [digest, step.part(key)])


def _sweep(sql: sqlite3.Connection) -> None:
    sql.execute("DELETE FROM parts WHERE hash NOT IN (SELECT hash FROM uses)")
