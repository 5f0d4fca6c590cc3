"""The files that wait to be graded: those with no result, or with one that is out of date."""

from collections.abc import Iterator

from grader.gradebook.book import Gradebook, digest, to_json
from grader.marking.jobs import Job
from grader.verdicts.results import ExerciseResult

_WAITING = """
    FROM contenders JOIN exercises ON name = exercise LEFT JOIN results USING (exercise, source)
    WHERE results.fingerprint IS NOT exercises.fingerprint
"""


def sizes(book: Gradebook) -> dict[str, int]:
    """How many different files wait, by exercise."""
    query = f"SELECT exercise, count(DISTINCT source) {_WAITING} GROUP BY exercise"
    return dict(book.database.execute(query))


def jobs(book: Gradebook) -> Iterator[Job]:
    """One job for each waiting file, however many handed it in. A student's come together."""
    query = f"SELECT min(student), exercise, source {_WAITING} GROUP BY 2, 3 ORDER BY 1, 2"
    for student, exercise, source in book.database.execute(query).fetchall():
        yield Job(student, exercise, book.source(source))


def save_result(book: Gradebook, job: Job, result: ExerciseResult) -> None:
    book.database.execute(
        "INSERT OR REPLACE INTO results SELECT name, id, fingerprint, ?"
        " FROM exercises, sources WHERE name = ? AND digest = ?",
        [to_json(result), job.exercise, digest(job.source)],
    )
