"""Bring a gradebook of format 1 up to date, in one transaction."""

import json
import sqlite3

_STEPS = """
    ALTER TABLE attempts ADD upload_name TEXT NOT NULL DEFAULT '';
    ALTER TABLE attempts ADD extended TEXT;
    ALTER TABLE attempts ADD mates TEXT NOT NULL DEFAULT '[]';
    ALTER TABLE attempts ADD role TEXT NOT NULL DEFAULT '';
    DROP VIEW contenders;
    CREATE VIEW contenders AS SELECT * FROM attempts
    WHERE latest OR role = 'rival' OR submitted IS NOT NULL OR late IS NOT NULL;
    CREATE TABLE unsettled (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        download TEXT NOT NULL, exercises TEXT NOT NULL, submission TEXT NOT NULL, owner TEXT
    );
    CREATE TABLE passed_over (student TEXT NOT NULL, exercise TEXT NOT NULL, digest BLOB NOT NULL);
    CREATE INDEX passed_over_by_student ON passed_over (student);
    UPDATE remarks SET subject = '/' || subject WHERE kind = 'download'
"""


def migrate(database: sqlite3.Connection) -> None:
    database.execute("BEGIN")
    database.create_function("with_verdicts", 1, _with_verdicts)
    database.execute("UPDATE results SET tasks = with_verdicts(tasks)")
    for statement in _STEPS.split(";"):  # `executescript` would commit first.
        database.execute(statement)
    groups = json.dumps(_assignments(database))
    database.execute("INSERT INTO settings VALUES ('assignments', ?)", [groups])
    database.execute("INSERT INTO settings VALUES ('half_up', 'false')")
    database.execute("PRAGMA user_version = 2")
    database.commit()


def _assignments(database: sqlite3.Connection) -> list[list[str]]:
    """Format 1 knew only whether its exercises had all come in one download.

    If so, those that half the class worked on are one assignment. Any other is one by itself.
    """
    worked: dict[str, set[str]] = {
        n: set() for (n,) in database.execute("SELECT name FROM exercises")
    }
    query = "SELECT student, exercise, tasks FROM attempts JOIN results USING (exercise, source)"
    for student, exercise, result in database.execute(query):
        if any(task["status"] not in ("todo", "missing") for task in json.loads(result).values()):
            worked[exercise].add(student)
    students = len(set().union(*worked.values()))
    weekly = "DELETE FROM settings WHERE name = 'several_weeks' AND value = 'true'"
    is_weekly = database.execute(weekly).rowcount
    common = [] if is_weekly else sorted(n for n in worked if 2 * len(worked[n]) >= students)
    return [common] * bool(common) + [[name] for name in sorted(worked) if name not in common]


def _with_verdicts(result: str) -> str:
    """Format 1 held sentences. They are kept as they are, until the file is graded again."""
    tasks = json.loads(result)
    for task in tasks.values():
        if cause := task.pop("cause", ""):
            task["verdicts"] = [{"code": "verbatim", "text": cause}]
        if advice := task.pop("advice", ""):
            task["advice"] = {"code": "verbatim", "text": advice}
    return json.dumps(tasks)
