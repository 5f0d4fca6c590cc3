"""The files that a search for copies compares, and what the last one found."""

import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec

from grader.common.errors import UsageError
from grader.gradebook import storage
from grader.gradebook.book import Gradebook, to_json
from grader.similarity.findings import OwnedFile, SimilarPair
from grader.verdicts.results import ExerciseResult

Teams = set[tuple[str, ...]]

_decode_result = msgspec.json.Decoder(ExerciseResult).decode


class Counted(NamedTuple):
    """The file that counts for a student."""

    student: str
    source: int
    group: tuple[str, ...]


def counted_files(book: Gradebook) -> dict[str, list[Counted]]:
    """By exercise. A group's file stands once, under whoever sent it."""
    found = defaultdict(list)
    for grade in book.grades():
        for name, each in grade.exercises.items():
            if (attempt := each.attempt) and attempt.role != "borrowed":
                found[name].append(Counted(grade.student.id, attempt.source, attempt.group))
    return found


def entries(
    book: Gradebook, exercise: str, files: Iterable[Counted], origin: str
) -> list[OwnedFile]:
    """An earlier year's last run may have ended before each file had a result."""
    query = (
        "SELECT text, coalesce(tasks, '{}') FROM sources"
        " LEFT JOIN results ON source = id AND exercise = ? WHERE id = ?"
    )
    rows = (
        (each, book.database.execute(query, [exercise, each.source]).fetchone()) for each in files
    )
    return [
        OwnedFile(each.student, text, _decode_result(tasks), origin) for each, (text, tasks) in rows
    ]


@contextmanager
def earlier_gradebook(folder: Path) -> Iterator[Gradebook]:
    """A copy of it, since opening an old format would upgrade the file."""
    if not (folder / storage.FILENAME).is_file():
        raise UsageError(f"{folder} holds no gradebook to compare with.")
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copyfile(folder / storage.FILENAME, Path(scratch, storage.FILENAME))
        with storage.connect(Path(scratch), write=True) as database:
            yield Gradebook(database, folder)


def last_search(book: Gradebook, exercise: str) -> tuple[str, Teams]:
    """A digest of all that it depended on, and the teams that it knew."""
    query = "SELECT digest, teams FROM copies WHERE exercise = ?"
    digest, teams = book.database.execute(query, [exercise]).fetchone() or ("", "[]")
    return digest, {
        tuple(sorted(map(book.current_id, each))) for each in msgspec.json.decode(teams)
    }


def save_search(
    book: Gradebook, exercise: str, digest: str, teams: Teams, pairs: list[SimilarPair]
) -> None:
    row = [exercise, digest, to_json(sorted(teams)), to_json(pairs)]
    book.database.execute("INSERT OR REPLACE INTO copies VALUES (?, ?, ?, ?)", row)


def found_pairs(book: Gradebook) -> dict[str, list[SimilarPair]]:
    """By exercise, for each that was searched."""
    rows = book.database.execute("SELECT exercise, pairs FROM copies ORDER BY exercise")
    return {name: msgspec.json.decode(pairs, type=list[SimilarPair]) for name, pairs in rows}
