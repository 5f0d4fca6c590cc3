"""Bring a gradebook of format 1 up to date, in one transaction."""

import json
import sqlite3


def migrate(database: sqlite3.Connection) -> None:
    database.create_function("with_verdicts", 1, _with_verdicts)
    database.execute("UPDATE results SET tasks = with_verdicts(tasks)")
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
