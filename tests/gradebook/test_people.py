"""One person is one row, groups share their work, and what is in doubt waits for a command."""

import re
import shlex

from tests.support.term import FLIP, NO_MEAN, NO_TOTAL, RIGHT, STUB, TOTALS

HEADER = (
    "Identifier,Full name,Email address,Status,Grade,Maximum Grade,"
    "Last modified (submission),Last modified (grade)\n"
)
CANVAS = "Student,ID,Section,HW (5)\n" + "".join(f"S {n},{n},ML,\n" for n in (*TOTALS, 9))


def moodle(name, number, source, filename="sums.py"):
    return {f"{name}_{number}_assignsubmission_file/{filename}": source}


def run_printed(term, output, pattern):
    """Paste the command that the grader suggested."""
    return term.run(*shlex.split(re.search(rf"grader ({pattern})", output)[1]))


def test_merging_renaming_and_removing_last_through_later_downloads(term):
    term.policy('[[override]]\nstudent = "1e5"\nexercise = "02"\nscore = 1\nreason = "Paper"')
    output = term.grade(term.write({"Zoe/sums.py": RIGHT}, "late"))
    run_printed(term, output, "student merge Zoe zoe")
    term.run("settle", "sums.py", "zoe")
    term.run("student", "rename", "1e5", "ines")
    term.run("student", "remove", "417")
    assert term.totals() == {"00417": 15, "ines": 5, "zoe": 10}
    term.grade(term.write({"Zoe/signs.py": FLIP, "1e5/sums.py": RIGHT}, "later"))
    assert term.totals() == {"00417": 15, "ines": 11, "zoe": 15}
    assert "is taken" in term.run("student", "rename", "zoe", "ines", status=2)


def test_a_forgotten_worksheet_and_a_new_address_leave_one_row(fresh):
    fresh.grade(fresh.write(moodle("Ana Ruiz", 11, RIGHT), "1"), "-j1")
    fresh.grade(fresh.write(moodle("Ana Ruiz", 21, FLIP, "signs.py"), "2"), "-j1")
    assert fresh.totals() == {"11": 15}
    for address in ("ana@x.edu", "ruiz@x.edu"):
        fresh.write({"w.csv": f"{HEADER}Participant 21,Ana Ruiz,{address},,,5,-,-\n"})
        output = fresh.grade("2", "--roster", "w.csv", "-e", "02")
    run_printed(fresh, output, r"student merge \S+ \S+")
    fresh.grade("2", "--roster", "w.csv")
    assert fresh.totals() == {"ana@x.edu": 15}
    fresh.run("export", "moodle", "w.csv")
    assert fresh.exported("moodle", "Identifier", "Grade") == {"Participant 21": "5.00"}


def test_moodles_extensions_count_and_its_drafts_wait(fresh):
    fresh.policy(
        'time_zone = "UTC"\n[late]\npercent_per_day = 10\n[exercises.01]\ndue = 2026-03-04'
    )
    extended = (
        "Submitted for grading - Extension granted until: Monday, 9 March 2026, 11:59 PM -  - "
    )
    statuses = {
        1: extended,
        2: "Draft (not submitted)",
        3: "Submitted for grading",
        4: "No submission",
    }
    rows = (
        f'Participant {n},S{n},s{n}@x,"{status}",,10,"Saturday, 7 March 2026, 9:00 AM",-\n'
        for n, status in statuses.items()
    )
    fresh.write({"w.csv": HEADER + "".join(rows)})
    files = moodle("S1", 1, RIGHT) | moodle("S2", 2, RIGHT) | moodle("S3", 3, RIGHT)
    fresh.grade(fresh.write(files, "hw"), "-j1")
    output = fresh.grade("hw", "--roster", "w.csv")
    assert fresh.totals()["s2@x"] == 0
    fresh.run("export", "moodle", "w.csv")
    assert [*fresh.exported("moodle", "Identifier", "Grade").values()] == [
        "10.00",
        "",
        "7.00",
        "0.00",
    ]
    run_printed(fresh, output, r"settle 1 s2@x")
    fresh.grade("hw", "--roster", "w.csv")
    assert fresh.totals() == {"s1@x": 10, "s2@x": 7, "s3@x": 7, "s4@x": 0}
    assert "Nothing is unsettled" in fresh.run("settle")


def test_a_loose_file_holds_back_zeros_until_it_has_an_owner(term):
    term.write({"class/mine.py": RIGHT, "lms.csv": CANVAS, "roster.csv": "id\n9\n"})
    assert "settle 1 STUDENT" in term.grade("class", "--roster", "roster.csv")
    export = ("export", "canvas", "lms.csv", "--column", "HW")
    assert "an unsettled file may be theirs" in term.run(*export)
    assert "9" not in term.exported("canvas", "ID", "HW (5)")
    term.run("settle", "1", "9")
    assert "Unsettled" not in term.grade("class")
    term.run(*export)
    assert term.exported("canvas", "ID", "HW (5)")["9"] == "10.00"


def test_a_second_file_is_asked_about_only_if_it_would_score_more(term):
    files = {"417/a/sums.py": NO_TOTAL, "417/b/sums.py": NO_MEAN}
    files |= {"1e5/a/sums.py": NO_MEAN, "1e5/b/sums.py": RIGHT}
    term.write({"lms.csv": CANVAS})
    output = term.grade(term.write(files, "late"))
    assert len(term.run("settle").splitlines()) == 1
    term.run("export", "canvas", "lms.csv", "--column", "HW")
    assert term.exported("canvas", "ID", "HW (5)").keys() == {"00417", "417", "zoe"}
    run_printed(term, output, "settle b/sums.py 1e5")
    term.grade("late", "-e", "01")
    assert term.totals() == TOTALS | {"1e5": 10}


def test_one_members_work_counts_for_those_with_none_of_their_own(term):
    term.write({"roster.csv": "id,group\na,G\nb,G\nc,G\nd,H\ne,\n"})
    files = {"a/sums.py": NO_MEAN, "b/sums.py": STUB, "e/sums.py": RIGHT}
    term.grade(term.write(files, "hw"), "--roster", "roster.csv")
    assert term.totals() == TOTALS | {"a": 4, "b": 4, "c": 4, "d": 0, "e": 10}
    term.grade(term.write({"a/sums.py": NO_TOTAL}, "again"))
    assert term.totals() == TOTALS | {"a": 6, "b": 6, "c": 6, "d": 0, "e": 10}
    term.grade(term.write({"b/sums.py": NO_MEAN}, "own"), "-e", "01")
    assert term.totals() == TOTALS | {"a": 6, "b": 4, "c": 6, "d": 0, "e": 10}

    term.policy('[assignments.alone]\nexercises = ["02"]\ngroups = false')
    term.grade(term.write({"a/signs.py": FLIP}, "alone"), "-a", "alone")
    assert (term.totals()["a"], term.totals()["c"]) == (11, 6)
    term.policy('[assignments.alone]\nexercises = ["01"]\ngroups = false')
    term.grade("--stored")
    assert term.totals()["c"] == 0
    term.policy("")
    term.write({"roster.csv": "id\na\nb\nc\n"})
    term.grade("again", "-e", "01", "--roster", "roster.csv")
    assert (term.totals()["a"], term.totals()["c"]) == (11, 0)


def test_the_instructor_can_say_whose_a_zip_is(term):
    term.grade(term.write({"417/sums.py": RIGHT}, "submission"), "--student", "zoe")
    assert term.totals() == TOTALS | {"zoe": 10}


def test_a_later_worksheet_also_gives_the_absent_their_lasting_ids(term):
    term.grade(term.write(moodle("Ana Ruiz", 11, RIGHT) | moodle("Bo Li", 12, NO_MEAN), "first"))
    rows = "Participant 21,Ana Ruiz,ana@x,,,5,-,-\nParticipant 22,Bo Li,bo@x,,,5,-,-\n"
    term.write({"w.csv": HEADER + rows})
    term.grade(term.write(moodle("Ana Ruiz", 21, FLIP, "signs.py"), "second"), "--roster", "w.csv")
    assert term.totals() == TOTALS | {"ana@x": 15, "bo@x": 4}


def test_a_forgotten_worksheet_tells_namesakes_apart_when_it_comes(term):
    def worksheet(week):
        rows = (f"Participant {week}{n},Bo Li,bo{n}@x,,,5,-,-\n" for n in (1, 2))
        term.write({"w.csv": HEADER + "".join(rows)})
        return "--roster", "w.csv"

    term.grade(term.write(moodle("Bo Li", 11, RIGHT) | moodle("Bo Li", 12, NO_MEAN), "first"))
    term.grade(term.write(moodle("Bo Li", 21, FLIP, "signs.py"), "second"), *worksheet(2))
    term.grade("first", *worksheet(1))
    assert term.totals() == TOTALS | {"bo1@x": 15, "bo2@x": 4}
