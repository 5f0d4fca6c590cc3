"""The policy's exceptions stay with a student whom the roster knows by several ids."""

import pytest

from tests.support.term import RIGHT

ROSTER = "id,student number,name\n00417,1,Ada\n417,2,Bo\n1e5,3,Cy\nzoe,4,Zoe\n408,00424,Kim Park\n"
BONUS = '[[bonus]]\nstudent = "408"\nexercise = "01"\npoints = 2\nreason = "Helped"\n'


@pytest.mark.parametrize(
    ("arguments", "owner"),
    [
        (["late/00424", "--student=00424"], "408"),
        pytest.param(["late"], "00424", marks=pytest.mark.sweep),
    ],
)
def test_a_first_submission_under_another_id_keeps_the_bonus(term, arguments, owner):
    term.write({"roster.csv": ROSTER, "course.toml": BONUS, "late/00424/sums.py": RIGHT})
    term.grade("--stored", "--roster=roster.csv")
    assert "no student has that id" not in term.grade(*arguments, "-e", "01")
    assert term.totals()[owner] == 12
    assert len(term.students) == 5
