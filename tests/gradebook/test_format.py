"""Every release opens a gradebook of format 1, and leaves alone a file that it cannot read."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count

import pytest

from grader.gradebook.book import read_gradebook
from grader.reports.feedback import feedback_page
from tests.support.term import FORMAT_1, STORED_TOTALS, restore

KILLED = """
import os, sqlite3, sys
from pathlib import Path
from grader.gradebook import storage

left, connect = iter(range(int(sys.argv[1]), -1, -1)), sqlite3.connect

def doomed(*arguments, **options):
    database = connect(*arguments, **options)
    database.set_trace_callback(lambda _: next(left) or os.kill(os.getpid(), 9))
    return database

sqlite3.connect = doomed
with storage.connect(Path(sys.argv[2]), write=False):
    pass
"""


def test_format_1_is_read_without_its_course(tmp_path):
    restore(tmp_path, FORMAT_1)
    with read_gradebook(tmp_path) as book:
        assert {each.student.id: each.score for each in book.grades()} == STORED_TOTALS
        # One student of three had also worked on the second.
        assert [each.name for each in book.assignments()] == ["01_sums", "02_signs"]
        page = feedback_page(book, book.grade("00417"))
    assert all(text in page for text in ("Mira Tolvané", "1 day late, 10% off", "def flip"))


def test_format_1_keeps_its_rounding(tmp_path):
    weighted = '{"exercises": {"01_sums": {"weight": 1.7325}}}'
    restore(tmp_path, f"{FORMAT_1} UPDATE settings SET value = '{weighted}' WHERE name = 'policy';")
    with read_gradebook(tmp_path) as book:
        assert book.grade("00417").on(["01_sums"]).score == 17.32


def test_format_1_can_be_graded_again(term):
    restore(term.out, FORMAT_1)
    assert "moved" not in term.grade("--stored", "--seed", 2, "--jobs", 1)
    assert term.totals() == STORED_TOTALS


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (
            FORMAT_1 + "PRAGMA user_version = 4;",
            "has format 4, and this release reads up to format 3",
        ),
        ("CREATE TABLE theirs (x);", "is not an ML Kata gradebook"),
        (None, "is damaged, or is not a gradebook"),
    ],
    ids=["newer", "foreign", "damaged"],
)
def test_a_file_that_cannot_be_read_is_refused_and_left_alone(term, script, message):
    path = term.out / "gradebook.sqlite"
    if script:
        restore(term.out, script)
    else:
        path.write_bytes(path.read_bytes()[:5000])
    before = path.read_bytes()
    assert message in term.grade("class", status=2)
    assert path.read_bytes() == before


def contents(path):
    """All that format 1 knew of the work."""
    with closing(sqlite3.connect(path)) as database:
        rows = database.execute(
            "SELECT * FROM attempts JOIN sources ON id = source ORDER BY 1, 2, 3"
        )
        return [(*row[:10], row[-1]) for row in rows]


@pytest.mark.parametrize("stride", [4, pytest.param(1, marks=pytest.mark.sweep)])
def test_a_kill_at_any_statement_of_the_migration_loses_nothing(tmp_path, stride):
    restore(tmp_path, FORMAT_1)
    before = contents(tmp_path / "gradebook.sqlite")
    for statements in count(0, stride):
        restore(tmp_path, FORMAT_1)
        status = subprocess.call([sys.executable, "-c", KILLED, str(statements), tmp_path])
        with read_gradebook(tmp_path) as book:
            assert {each.student.id: each.score for each in book.grades()} == STORED_TOTALS
        for name in ("gradebook.sqlite", "backups/format-1.sqlite"):
            assert contents(tmp_path / name) == before
        if status == 0:
            break
        assert status == -9
    assert statements > 15


def test_a_migrated_gradebook_has_the_tables_of_a_new_one(term, tmp_path):
    restore(tmp_path, FORMAT_1)
    query = (
        "SELECT t.name, c.name, c.type, c.dflt_value"
        " FROM sqlite_master t LEFT JOIN pragma_table_info(t.name) c ORDER BY t.name, cid"
    )
    with read_gradebook(tmp_path) as old, read_gradebook(term.out) as new:
        assert old.database.execute(query).fetchall() == new.database.execute(query).fetchall()
