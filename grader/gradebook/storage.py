"""Opening the gradebook's file: its format, its lock, and what SQLite's errors mean to a user."""

import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from grader.common.errors import KataError, UsageError
from grader.gradebook.migration import migrate

FILENAME = "gradebook.sqlite"
FORMAT = 2
APPLICATION_ID = int.from_bytes(b"kata")


@contextmanager
def connect(folder: Path, *, write: bool) -> Iterator[sqlite3.Connection]:
    """Hold the gradebook in `folder`: alone to write, or beside other readers.

    The lock is SQLite's own, so it ends with the process however that dies, and forked workers
    do not inherit it. Whatever was not committed is rolled back.
    """
    path = folder / FILENAME
    address = f"{path.resolve().as_uri()}?mode={'rwc' if write else 'rw'}"
    try:
        with closing(sqlite3.connect(address, uri=True, timeout=0)) as database:
            database.execute("PRAGMA foreign_keys = ON")
            _wait_for_lock(database, folder, write)
            _check_format(database, path, write)
            yield database
    except sqlite3.DatabaseError as error:
        if (
            not isinstance(error, sqlite3.OperationalError)
            and type(error) is not sqlite3.DatabaseError
        ):
            raise  # A fault in our SQL, not in the file or the disk.
        if error.sqlite_errorname.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT")):
            raise UsageError(f"{path} is damaged, or is not a gradebook: {error}.") from error
        raise disk_trouble(path, error) from error


def disk_trouble(path: Path, error: Exception) -> KataError:
    return KataError(
        f"Could not write {path}: {error}. Grades saved so far are safe. "
        "Check for a full disk or a locked file, then run the same command again."
    )


def _wait_for_lock(database: sqlite3.Connection, folder: Path, write: bool) -> None:
    waiting = False
    while True:
        try:
            database.execute("BEGIN EXCLUSIVE" if write else "BEGIN")
            database.execute("PRAGMA user_version").fetchall()  # A reader locks by reading.
            break
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise
        database.rollback()
        if not waiting:
            print(f"Waiting for another grader to finish with {folder} …", file=sys.stderr)
        waiting = True
        time.sleep(0.1)
    if write:
        database.execute("PRAGMA locking_mode = EXCLUSIVE")  # Keep the lock between commits.


def _check_format(database: sqlite3.Connection, path: Path, write: bool) -> None:
    application, version, tables = database.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if write and not tables:
        schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
        database.executescript(
            f"BEGIN; {schema} PRAGMA application_id = {APPLICATION_ID};"
            f" PRAGMA user_version = {FORMAT}; COMMIT;"
        )
    elif not tables:
        raise UsageError(f"{path} is empty. Run `grader grade` first.")
    elif application != APPLICATION_ID:
        raise UsageError(f"{path} is not an ML Kata gradebook. Choose another folder with --out.")
    elif version > FORMAT:
        raise UsageError(
            f"{path} has format {version}, and this release reads up to format {FORMAT}. "
            "Upgrade mlkata to open it. The file was not changed."
        )
    elif version < FORMAT:
        migrate(database)
