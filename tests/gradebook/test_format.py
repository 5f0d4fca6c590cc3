"""Every release opens a gradebook of format 1, and leaves alone a file that it cannot read."""

import pytest

from grader.gradebook.book import read_gradebook
from grader.reports.feedback import feedback_page
from tests.support.term import FORMAT_1, STORED_TOTALS, restore


def test_format_1_is_read_without_its_course(tmp_path):
    restore(tmp_path, FORMAT_1)
    with read_gradebook(tmp_path) as book:
        assert {each.student.id: each.score for each in book.grades()} == STORED_TOTALS
        page = feedback_page(book, book.grade("00417"))
    assert all(text in page for text in ("Mira Tolvané", "1 day late, 10% off", "def flip"))


def test_format_1_can_be_graded_again(term):
    restore(term.out, FORMAT_1)
    assert "moved" not in term.grade("--stored", "--seed", 2, "--jobs", 1)
    assert term.totals() == STORED_TOTALS


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (
            FORMAT_1 + "PRAGMA user_version = 3;",
            "has format 3, and this release reads up to format 2",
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
