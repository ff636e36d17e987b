"""The statements that a store is owed, and what became of each. `docs/xapi.md` has the format."""

import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from drillbay.errors import UnusableError
from drillbay.records.places import attempts_folder

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"DRLO")
State: TypeAlias = Literal["waiting", "delivered", "unconfirmed", "rejected"]

_TABLES = (
    "CREATE TABLE statements (number INTEGER PRIMARY KEY, store TEXT NOT NULL, id TEXT NOT NULL, "
    "attempt TEXT NOT NULL, state TEXT NOT NULL, reason TEXT NOT NULL, statement TEXT NOT NULL, "
    "crc INTEGER NOT NULL, UNIQUE (store, id))",
    "CREATE INDEX by_state ON statements (state, store)",
)
_OWED = "state IN ('waiting', 'rejected')"
_ENTRIES = (
    "SELECT CAST(store AS TEXT), CAST(id AS TEXT), CAST(attempt AS TEXT), state, "
    "CAST(reason AS TEXT), CAST(statement AS TEXT), crc FROM statements"
)
_PATIENCE = 30.0  # seconds for which another sender may keep the file locked


class Entry(NamedTuple):
    store: str
    id: str
    attempt: str
    """The name of the file that it came from."""
    state: State
    reason: str
    statement: str
    crc: int

    @property
    def intact(self) -> bool:
        return _crc(self.id, self.statement) == self.crc


def outbox_path() -> Path:
    return attempts_folder().with_name("outbox.sqlite")


@contextmanager
def open_outbox(path: Path) -> Iterator["Outbox"]:
    """Makes it if there is none. Each change is one transaction, which is synced to the disk."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
    except OSError as error:
        raise _unwritable(path, error.strerror or str(error)) from error
    try:
        with closing(sqlite3.connect(path.absolute(), _PATIENCE, isolation_level=None)) as db:
            db.text_factory = lambda data: data.decode(errors="replace")
            db.execute("PRAGMA synchronous = FULL")
            db.execute("PRAGMA secure_delete = ON")
            _prepare(path, db)
            yield Outbox(path, db)
    except (sqlite3.Error, UnicodeError) as error:
        raise _explained(path, error) from error


class Outbox:
    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self.path, self._db = path, db

    def add(self, store: str, attempt: str, statements: Iterable[tuple[str, str]]) -> int:
        """Takes ids and texts, and counts those that `store` is not known to have."""
        rows = [(store, id, attempt, text, _crc(id, text)) for id, text in statements]
        with _transaction(self._db):
            return self._db.executemany(
                "INSERT INTO statements VALUES (NULL, ?, ?, ?, 'waiting', '', ?, ?) "
                "ON CONFLICT (store, id) DO UPDATE SET state = 'waiting', reason = '', "
                "attempt = excluded.attempt, statement = excluded.statement, crc = excluded.crc "
                f"WHERE {_OWED}",
                rows,
            ).rowcount

    def waiting(self, store: str, most: int) -> list[Entry]:
        """Oldest first."""
        chosen = "WHERE state = 'waiting' AND store = ? ORDER BY number LIMIT ?"
        return [Entry(*row) for row in self._db.execute(f"{_ENTRIES} {chosen}", (store, most))]

    def kept(self) -> list[Entry]:
        """All that are not simply delivered, for any store."""
        chosen = "WHERE state IN ('waiting', 'rejected', 'unconfirmed') ORDER BY number"
        return [Entry(*row) for row in self._db.execute(f"{_ENTRIES} {chosen}")]

    def owed_to_others(self, store: str) -> int:
        """The count of those that wait for another store, and were never queued for this one."""
        query = (
            "SELECT count(DISTINCT id) FROM statements WHERE state = 'waiting' AND store != ?1 "
            "AND id NOT IN (SELECT id FROM statements WHERE store = ?1)"
        )
        return int(self._db.execute(query, (store,)).fetchone()[0])

    def settle(self, entries: Iterable[Entry], state: State, reason: str = "") -> None:
        """Of one that is delivered only the id is kept, so that it is not sent again."""
        forget = ", statement = '', crc = 0" if state == "delivered" else ""
        rows = [(state, reason, entry.store, entry.id) for entry in entries]
        with _transaction(self._db):
            changed = self._db.executemany(
                f"UPDATE statements SET state = ?, reason = ?{forget} WHERE store = ? AND id = ?",
                rows,
            ).rowcount
            if changed != len(rows):
                raise sqlite3.DatabaseError("a statement cannot be found by its id")

    def retry(self, store: str) -> None:
        self._db.execute(
            "UPDATE statements SET state = 'waiting', reason = '' "
            "WHERE state = 'rejected' AND store = ?",
            (store,),
        )

    def adopt(self, store: str, only_from: str | None = None) -> None:
        """Moves to `store` what waits for others. Call it in one's `turn`."""
        theirs = "state = 'waiting' AND store != ?1 AND store = coalesce(?2, store)"
        with _transaction(self._db):
            for change in ("UPDATE OR IGNORE statements SET store = ?1", "DELETE FROM statements"):
                self._db.execute(f"{change} WHERE {theirs}", (store, only_from))

    @contextmanager
    def turn(self, on_wait: Callable[[], None]) -> Iterator[None]:
        """One sender at a time, since a store may keep both of two copies that arrive together.

        The lock is SQLite's, on an empty file. The system lifts it when its holder dies.
        """
        path = self.path.with_suffix(".lock").absolute()
        try:
            lock = sqlite3.connect(path, 0.2, isolation_level=None)
            try:
                if not _take(lock):
                    on_wait()
                    while not _take(lock):
                        pass
            except BaseException:
                lock.close()
                raise
        except sqlite3.Error as error:
            raise UnusableError(
                f"{path}: it cannot be locked: {error}. Delete it while no `drillbay send` runs."
            ) from error
        with closing(lock):
            yield


def _take(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if _code(error) != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True


def _prepare(path: Path, db: sqlite3.Connection) -> None:
    with _transaction(db):
        owner, version, tables = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if (owner, version, tables) == (0, 0, 0):
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {FORMAT}")
            for table in _TABLES:
                db.execute(table)
        elif owner != APPLICATION_ID or version < 1:
            raise sqlite3.DatabaseError("it is some other database")
        elif version > FORMAT:
            raise UnusableError(
                f"{path}: this outbox has format {version}, and this release reads up to "
                f"{FORMAT}. Upgrade drillbay to send it."
            )
        # A damaged index would hide statements, and raise nothing.
        if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("it fails SQLite's integrity check")


@contextmanager
def _transaction(db: sqlite3.Connection) -> Iterator[None]:
    with db:
        db.execute("BEGIN IMMEDIATE")
        yield


def _crc(id: str, statement: str) -> int:
    return zlib.crc32(f"{id}{statement}".encode())


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _explained(path: Path, error: Exception) -> UnusableError:
    code = _code(error)
    if code == sqlite3.SQLITE_BUSY:
        return UnusableError(
            f"{path}: another program keeps the outbox locked. Close it, and try again."
        )
    disk = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY)
    if code in (*disk, sqlite3.SQLITE_CANTOPEN):
        return _unwritable(path, str(error))
    return UnusableError(
        f"{path}: this outbox is damaged: {error}. Move it aside, and send the attempts again. "
        "A store takes no statement twice."
    )


def _unwritable(path: Path, cause: str) -> UnusableError:
    return UnusableError(
        f"{path}: the outbox cannot be written: {cause}. Free some space, or set DRILLBAY_DATA to "
        "a folder that you can write to."
    )
