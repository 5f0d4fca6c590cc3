"""Numbered copies of the gradebook, one for each change, to go back to."""

import sqlite3
from contextlib import closing
from pathlib import Path

from grader.gradebook.migration import migrate

FOLDER = "backups"
MOST_KEPT = 20


def path_of(folder: Path, name: int | str) -> Path:
    return folder / FOLDER / f"{name}.sqlite"


def steps(folder: Path) -> list[int]:
    names = (path.stem for path in (folder / FOLDER).glob("*.sqlite"))
    return sorted(int(name) for name in names if name.isdecimal())


def save(database: sqlite3.Connection, folder: Path, name: int | str) -> Path:
    """Commit, and copy. A kill leaves the whole copy or none."""
    target, draft = path_of(folder, name), folder / FOLDER / "draft"
    target.parent.mkdir(mode=0o700, exist_ok=True)
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    database.commit()
    try:
        with closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            database.backup(copy)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    for step in steps(folder)[: -MOST_KEPT - 1]:
        path_of(folder, step).unlink()
    return target


def restore(database: sqlite3.Connection, folder: Path, step: int) -> None:
    database.commit()
    with closing(sqlite3.connect(path_of(folder, step))) as copy:
        copy.backup(database)
    migrate(database)  # An earlier release may have made the copy.
    forget_after(folder, step)


def forget_after(folder: Path, step: int) -> None:
    for later in steps(folder):
        if later > step:
            path_of(folder, later).unlink()


def set_aside(path: Path) -> Path:
    target = path_of(path.parent, "damaged")
    path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
    path.replace(target)
    return target
