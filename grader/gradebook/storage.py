"""Opening the gradebook's file: its format, its lock, and what SQLite's errors mean to a user."""

import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from grader.common.errors import KataError, UsageError
from grader.common.shell import command_line
from grader.gradebook import backups
from grader.gradebook.migration import migrate

FILENAME = "gradebook.sqlite"
FORMAT = 3
APPLICATION_ID = int.from_bytes(b"kata")


class Damaged(UsageError):
    """The gradebook's file is there no more, in whole or in part."""

    def __init__(self, path: Path, what: str) -> None:
        if steps := backups.steps(path.parent):
            what += (
                f". Its last copy is {backups.path_of(path.parent, steps[-1])}. To go on from "
                f"that, run: grader undo --out {command_line(path.parent)}"
            )
        super().__init__(f"{path} {what}")


@contextmanager
def connect(folder: Path, *, write: bool, to_restore: bool = False) -> Iterator[sqlite3.Connection]:
    """Hold the gradebook in `folder`: alone to write, or beside other readers.

    The lock is SQLite's own, so it ends with the process however that dies, and forked workers
    do not inherit it. Whatever was not committed is rolled back.
    """
    path = folder / FILENAME
    if write and not path.exists():
        path.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(path, timeout=0)) as database:
            database.execute("PRAGMA foreign_keys = ON")
            _wait_for_lock(database, folder, write)
            _check_format(database, path, write, to_restore)
            yield database
    except sqlite3.DatabaseError as error:
        if (
            not isinstance(error, sqlite3.OperationalError)
            and type(error) is not sqlite3.DatabaseError
        ):
            raise  # A fault in our SQL, not in the file or the disk.
        if error.sqlite_errorname.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT")):
            raise Damaged(path, f"is damaged, or is not a gradebook: {error}") from error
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


def _check_format(database: sqlite3.Connection, path: Path, write: bool, to_restore: bool) -> None:
    application, version, tables = database.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not tables and backups.steps(path.parent) and not to_restore:
        raise Damaged(path, "is empty")
    if write and not tables:
        path.chmod(0o600)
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
    elif version < FORMAT and not write:
        database.rollback()
        _wait_for_lock(database, path.parent, write=True)
        _check_format(database, path, write=True, to_restore=False)
    elif version < FORMAT:
        backups.save(database, path.parent, f"format-{version}")
        migrate(database)
        with suppress(PermissionError):  # It is a colleague's.
            path.chmod(0o600)
