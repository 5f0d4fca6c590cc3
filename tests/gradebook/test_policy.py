"""Weights, deadlines, extensions and overrides, from `course.toml` to every report."""

import csv
from datetime import datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.common.errors import UsageError
from grader.course.catalog import Course
from grader.gradebook.policy import LateRule, Policy
from grader.gradebook.policy_file import read_policy
from tests.support.term import COURSE, NO_MEAN, NO_TOTAL, RIGHT, TOTALS, Term, stamped

RULES = 'time_zone = "Europe/Berlin"\n[late]\npercent_per_day = 10\n'
OVERRIDE = '[[override]]\nstudent = "417"\nexercise = "01"\nreason = "Appeal"\n'


def due(deadline):
    return f"[exercises.01_sums]\ndue = {deadline}\n"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    term = Term(tmp_path_factory.mktemp("policy"))
    term.write(COURSE)

    def read(text):
        term.policy(text)
        return read_policy(term.root / "course.toml", Course(term.root))

    return read


def test_moving_a_deadline_removes_the_penalty_and_exceptions_survive(term):
    download = stamped("00417", RIGHT, "2026-03-05 16:00:01 UTC")
    download |= stamped("1e5", NO_MEAN, "2026-03-06 12:00:00 UTC")
    download |= stamped("417", NO_TOTAL, "2026-03-09 12:00:00 UTC")
    extension = '[[extension]]\nstudent = "1e5"\nexercise = "1"\ndue = 2026-03-06\nreason = "Ill"\n'
    exceptions = extension + OVERRIDE + "score = 7.25\n"
    term.policy(RULES + due("2026-03-04T17:00:00") + exceptions)
    output = term.grade(term.write(download, "stamped"))
    assert term.totals() == TOTALS | {"00417": 8 + 5, "417": 7.25 + 5}
    late = term.students["00417"]["exercises"]["01_sums"]["late"]
    assert late == {"basis": "time", "days": 2, "percent": 20, "penalty": 2}
    assert "2 days late, 20% off" in term.page("00417")
    assert "records no time or late flag, so no penalty applies (1): zoe" in output

    term.policy(RULES + due("2026-03-05") + exceptions)
    assert "has changed since the last run" in term.run("explain", "417", status=1)
    output = term.grade("--stored")
    assert "Graded 0 files" in output
    assert "00417, 01_sums: 8 → 10" in output
    assert term.totals() == TOTALS | {"417": 7.25 + 5}


def test_weights_apply_in_the_total_and_a_task_override_comes_before_the_penalty(term):
    term.policy(
        RULES + due("2026-03-04") + "weight = 0.5\n" + OVERRIDE + 'task = "total"\nscore = 3'
    )
    term.grade(term.write(stamped("417", NO_TOTAL, "2026-03-05 12:00:00 UTC"), "stamped"))
    assert term.totals() == {"00417": 10, "417": 9.05, "1e5": 2, "zoe": 0}  # (3 + 6) × 0.9 / 2 + 5
    assert term.students["417"]["max_score"] == 10


def test_work_sent_again_late_is_worth_no_less_than_before(term):
    term.policy(RULES + due("2026-03-04"))
    for folder, time, source in [("first", "04", NO_TOTAL), ("second", "11", RIGHT)]:
        time = f"2026-03-{time} 12:00:00 UTC"
        term.grade(term.write(stamped("417", source, time) | stamped("zoe", RIGHT, time), folder))
    assert term.totals() == TOTALS | {"zoe": 10}
    assert "This earlier attempt counts" in term.page("417")


def test_a_bare_late_flag_costs_nothing_unless_the_policy_says_what_it_is_worth(term):
    files = {"ruizana_LATE_71_900_sums.py": RIGHT, "libo_72_901_sums.py": RIGHT}
    term.policy(RULES + due("2026-03-04"))
    assert "only a late flag, with no time, so no penalty" in term.grade(
        term.write(files, "canvas")
    )
    assert term.totals() == TOTALS | {"71": 10, "72": 10}
    term.policy(RULES + "flag_days = 3\n" + due("2026-03-04"))
    term.grade("--stored")
    assert term.totals() == TOTALS | {"71": 7, "72": 10}

    term.write({"lms.csv": 'Student,ID,Section\n"Ruiz, Ana",71,A\n"Li, Bo",72,A\n'})
    term.run("export", "canvas", "lms.csv", "-e", "01")
    (upload,) = term.out.rglob("canvas*.csv")
    rows = list(csv.reader(upload.read_text(encoding="utf-8-sig").splitlines()))
    assert {row[1]: float(row[-1]) for row in rows[-2:]} == {"71": 7, "72": 10}


def test_an_override_outlives_its_file_and_the_folder_that_one_grades_from(term):
    term.write({"staff/rules.toml": OVERRIDE + "score = 1"})
    term.grade("class", "--policy", "staff/rules.toml")
    term.grade("../class", "--out", term.out, cwd=term.root / "exercises")
    assert term.totals() == TOTALS | {"417": 6}
    (term.root / "staff/rules.toml").unlink()
    assert "the gradebook's copy of it applies" in term.grade("class")
    assert term.totals() == TOTALS | {"417": 6}


def test_an_exception_for_an_unknown_id_is_pointed_out(term):
    term.policy(OVERRIDE.replace("417", "ZOE") + "score = 1")
    assert "for 'ZOE', but no student has that id. Did you mean zoe?" in term.grade("--stored")
    assert term.totals() == TOTALS


def test_an_impossible_time_is_listed_and_stops_nobody(term):
    term.policy(RULES + due("2026-03-04"))
    assert "has not been applied" in term.run("explain", "zoe", status=1)
    output = term.grade(term.write(stamped("zoe", RIGHT, "9999-12-31 23:59:59 -0800"), "odd"))
    assert "timestamp.txt cannot be read" in output
    assert term.totals() == TOTALS | {"zoe": 10}


def test_new_limits_regrade(term):
    term.policy("[limits]\ntime_factor = 2\n")
    assert "Graded 2 files" in term.grade("--stored", "-e", "02", "--jobs", 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[assignments.a]\nexercises = []", "exercises"),
        (
            "[assignments.a]\nexercises = ['01']\n[assignments.b]\nexercises = ['1']",
            "more than one",
        ),
        (RULES + "[[extension]]\nstudent = 'a'\ndue = 2026-03-04\nreason = 'Ill'", "needs either"),
        ("[late]\npercent_per_dya = 10", "percent_per_dya"),
        ("timezone = 'UTC'", "timezone"),
        ("[exercises.01_sums]\nwieght = 2", "wieght"),
        ("[exercises.01_sum]", "Did you mean 01_sums?"),
        ("[exercises.01_sums]\n[exercises.sums]", "more than one"),
        ("[exercises.01_sums]\nweight = nan", "weight"),
        ("[late]\npercent_per_day = 0.1", "write 10, not 0.1"),
        ("time_zone = 'Berlin'", "'Berlin' is unknown"),
        ("time_zone = 'Europe'", "'Europe' is unknown"),
        (due("2026-03-04"), "needs a zone"),
        (RULES + due("'03/04/2026'"), "'03/04/2026' is unclear"),
        (RULES + due("9999-12-31"), "out of range"),
        (RULES + due("17:00:00"), "is unclear"),
        (OVERRIDE.replace('"417"', "417") + "score = 1", "student"),
        (OVERRIDE.replace("Appeal", " ") + "score = 1", "reason"),
        (OVERRIDE + "score = 11", "has only 10"),
        (OVERRIDE + "score = 1\ntask = 'totl'", "Did you mean total?"),
        (2 * (OVERRIDE + "score = 1\n"), "more than one override"),
    ],
)
def test_a_mistake_in_the_policy_is_named(read, text, message):
    with pytest.raises(UsageError, match=r"course\.toml") as refusal:
        read(text)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("deadline", "meaning"),
    [
        ("2026-03-04", "2026-03-04T23:59:59+01:00"),
        ("'2026-03-04'", "2026-03-04T23:59:59+01:00"),
        ("'2026-07-04 17:00'", "2026-07-04T17:00:00+02:00"),
        ("2026-03-04 17:00:00", "2026-03-04T17:00:00+01:00"),
        ("2026-03-04T17:00:00-08:00", "2026-03-04T17:00:00-08:00"),
    ],
)
def test_deadlines_however_written(read, deadline, meaning):
    assert read("\ufeff" + RULES + due(deadline)).exercises["01_sums"].due == meaning


@pytest.mark.parametrize(
    ("submitted", "days", "percent"),
    [
        ("2026-03-28T12:15:00+01:00", 0, 0),
        ("2026-03-28T12:15:01", 1, 20),  # No zone: the course's.
        ("2026-03-29T13:00:00", 1, 20),  # The clocks went forward, so this is 24 hours.
        ("2026-03-29T13:00:01", 2, 40),
        ("2026-04-28T12:00:00Z", 32, 50),
    ],
)
def test_lateness(submitted, days, percent):
    policy = Policy(time_zone="Europe/Berlin", late=LateRule(20, 50, grace_minutes=15))
    deadline = datetime.fromisoformat("2026-03-28T12:00:00+01:00")
    lateness = policy.lateness(deadline, datetime.fromisoformat(submitted), None)
    assert (lateness.days, lateness.percent) == (days, percent)


def test_the_clocks_going_back_cost_no_day():
    policy = Policy(time_zone="Europe/Berlin")
    deadline = datetime.fromisoformat("2026-10-24T20:00:00+02:00")
    sent = [datetime(2026, 10, 25, *clock) for clock in ((19, 30), (20, 0), (20, 1))]
    assert [policy.lateness(deadline, each, None).days for each in sent] == [1, 1, 2]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.datetimes(datetime(2000, 1, 1), datetime(2100, 1, 1)), st.sampled_from([" ", "T"]))
def test_work_is_on_time_up_to_the_deadline_as_written(read, deadline, separator):
    policy = read(RULES.replace("Europe/Berlin", "Asia/Tokyo") + due(deadline.isoformat(separator)))
    parsed = datetime.fromisoformat(policy.exercises["01_sums"].due)
    assert not policy.lateness(parsed, deadline, None).late
    assert policy.lateness(parsed, deadline + timedelta(seconds=1), None).late


def test_the_command_that_applies_a_policy_can_be_pasted(term):
    term.write({"class/417/sums.py": RIGHT})
    term.run("grade", "class", "--out", "my grades")
    term.policy("")
    said = term.run("explain", "417", "--out", "my grades", status=1)
    assert "`grader grade --stored --out 'my grades'`" in said
