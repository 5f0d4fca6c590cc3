"""Bring a gradebook of an earlier format up to date, in one transaction."""

import json
import sqlite3

_TO_FORMAT_2 = """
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
# SQLite can drop a constraint, here that of `exercise`, only by copying the table.
_TO_FORMAT_3 = """
    DROP VIEW contenders;
    ALTER TABLE attempts RENAME TO old_attempts;
    CREATE TABLE attempts (
        student TEXT NOT NULL REFERENCES students ON UPDATE CASCADE, exercise TEXT NOT NULL,
        source INTEGER NOT NULL REFERENCES sources, filename TEXT NOT NULL, submitted TEXT,
        late INTEGER, lms_id TEXT NOT NULL, latest INTEGER NOT NULL, last_sent TEXT,
        upload INTEGER NOT NULL, upload_name TEXT NOT NULL DEFAULT '', extended TEXT,
        mates TEXT NOT NULL DEFAULT '[]', role TEXT NOT NULL DEFAULT '',
        PRIMARY KEY (student, exercise, source)
    ) WITHOUT ROWID;
    INSERT INTO attempts SELECT * FROM old_attempts;
    DROP TABLE old_attempts;
    CREATE VIEW contenders AS SELECT * FROM attempts
    WHERE latest OR role = 'rival' OR submitted IS NOT NULL OR late IS NOT NULL;
    CREATE TABLE answers (
        student TEXT REFERENCES students ON UPDATE CASCADE ON DELETE SET NULL,
        key TEXT NOT NULL, item TEXT NOT NULL, points REAL NOT NULL, UNIQUE (student, key)
    );
    CREATE TABLE marks (key TEXT PRIMARY KEY NOT NULL, mark TEXT NOT NULL);
    CREATE TABLE copies (
        exercise TEXT PRIMARY KEY NOT NULL,
        digest TEXT NOT NULL, teams TEXT NOT NULL, pairs TEXT NOT NULL
    );
    PRAGMA user_version = 3
"""


def migrate(database: sqlite3.Connection) -> None:
    database.execute("BEGIN")
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version < 2:
        _to_format_2(database)
    if version < 3:
        _run(database, _TO_FORMAT_3)
    database.commit()


def _run(database: sqlite3.Connection, script: str) -> None:
    for statement in script.split(";"):  # `executescript` would commit first.
        database.execute(statement)


def _to_format_2(database: sqlite3.Connection) -> None:
    database.create_function("with_verdicts", 1, _with_verdicts)
    database.execute("UPDATE results SET tasks = with_verdicts(tasks)")
    _run(database, _TO_FORMAT_2)
    groups = json.dumps(_assignments(database))
    database.execute("INSERT INTO settings VALUES ('assignments', ?)", [groups])
    database.execute("INSERT INTO settings VALUES ('half_up', 'false')")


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
