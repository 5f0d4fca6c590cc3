"""Scores reach a real nbgrader gradebook, and manual grading there is left alone."""

import os
import sysconfig
from datetime import datetime

import pytest
from nbgrader import api

from grader.common.errors import UsageError
from grader.integrations.nbgrader.database import write_scores
from tests.support.term import RIGHT, stamped

pytestmark = pytest.mark.filterwarnings("ignore:Object of type")  # From inside nbgrader.


@pytest.fixture
def url(term, monkeypatch):
    # nbgrader runs `alembic` to make a database.
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    url = f"sqlite:///{term.root}/gradebook.db"
    with api.Gradebook(url, "ml101") as book:
        book.add_assignment("01_sums")
        book.add_notebook("01_sums", "01_sums")
        for task, points in {"total": 4, "mean": 6}.items():
            book.add_grade_cell(
                f"grade_{task}", "01_sums", "01_sums", max_score=points, cell_type="code"
            )
        book.add_student("1e5", first_name="Ines")
        book.add_submission("01_sums", "1e5")
        book.find_grade("grade_mean", "01_sums", "01_sums", "1e5").manual_score = 5
        book.db.commit()
    return url


def test_scores_penalties_and_overrides_are_written(term, url):
    term.policy(
        "[late]\npercent_per_day = 10\n[exercises.sums]\ndue = 2026-03-04T12:00:00Z\n"
        "[[override]]\nstudent = 'zoe'\nexercise = 'sums'\nscore = 5\nreason = 'Oral exam'"
    )
    term.write(stamped("00417", RIGHT, "2026-03-04T05:00:00-08:00"), "submitted")
    output = term.grade("submitted", "--nbgrader-db", "gradebook.db")
    assert "Wrote 4 submissions" in output
    assert "no assignment called 02_signs" in output
    with api.Gradebook(url, "ml101") as book:
        found = {each.student_id: each for each in book.assignment_submissions("01_sums")}
        scores = {key: each.score - each.late_submission_penalty for key, each in found.items()}
        assert scores == {"00417": 9, "417": 6, "1e5": 4 + 5, "zoe": 5}
        assert found["00417"].timestamp == datetime(2026, 3, 4, 13)
        assert not any(each.needs_manual_grade for each in found.values())
        assert book.find_grade("grade_mean", "01_sums", "01_sums", "1e5").auto_score == 0
        assert book.find_student("1e5").first_name == "Ines"
        assert [course.id for course in book.db.query(api.Course)] == ["ml101"]

        book.find_grade_cell("grade_mean", "01_sums", "01_sums").max_score = 60
        book.db.commit()
    with pytest.raises(UsageError, match="no cell grade_mean worth 6"):
        write_scores(term.out, term.root / "gradebook.db")


def test_a_missing_database_is_not_created(term):
    assert "There is no typo.db" in term.grade("class", "--nbgrader-db", "typo.db", status=2)
    assert not (term.root / "typo.db").exists()
