"""Bring a gradebook of format 1 up to date, in one transaction."""

import json
import sqlite3


def migrate(database: sqlite3.Connection) -> None:
    database.create_function("with_verdicts", 1, _with_verdicts)
    database.execute("UPDATE results SET tasks = with_verdicts(tasks)")
    database.execute("CREATE TABLE passed_over (student TEXT, exercise TEXT, digest BLOB)")
    database.execute("UPDATE remarks SET subject = '/' || subject WHERE kind = 'download'")
    # Format 1 knew only whether all its exercises had come in one download.
    names = [name for (name,) in database.execute("SELECT name FROM exercises ORDER BY name")]
    weekly = "DELETE FROM settings WHERE name = 'several_weeks' AND value = 'true'"
    groups = [[name] for name in names] if database.execute(weekly).rowcount else [names]
    database.execute("INSERT INTO settings VALUES ('assignments', ?)", [json.dumps(groups)])
    database.execute("PRAGMA user_version = 2")
    database.commit()


def _with_verdicts(result: str) -> str:
    """Format 1 held sentences. They are kept as they are, until the file is graded again."""
    tasks = json.loads(result)
    for task in tasks.values():
        if cause := task.pop("cause", ""):
            task["verdicts"] = [{"code": "verbatim", "text": cause}]
        if advice := task.pop("advice", ""):
            task["advice"] = {"code": "verbatim", "text": advice}
    return json.dumps(tasks)
