"""Over several downloads, a grade depends on what was handed in, not on when it was graded."""

from tests.support.term import FLIP, NO_MEAN, NO_TOTAL, RIGHT, TOTALS

POLICY = 'time_zone = "UTC"\n[late]\npercent_per_day = 10\n[exercises.01_sums]\ndue = 2026-03-04\n'
FRAGMENT = "def total(values):\n    return sum(values)\n"


def attempt(student, day, source, name="sums.py"):
    return {f"{student}-88310 - S{student} - Mar {day}, 2026 115 PM/{name}": source}


def test_attempts_score_alike_in_one_download_or_several(term):
    term.policy(POLICY)

    def downloads(same, tidied, better, back, helper):
        first = attempt(same, 4, RIGHT) | attempt(tidied, 4, RIGHT) | attempt(better, 4, NO_MEAN)
        first |= attempt(back, 1, RIGHT) | attempt(back, 2, NO_MEAN) | attempt(helper, 1, RIGHT)
        later = attempt(same, 7, RIGHT) | attempt(tidied, 7, NO_TOTAL) | attempt(better, 7, RIGHT)
        later |= attempt(back, 3, RIGHT) | attempt(helper, 3, FLIP, "signs.py")
        return first, first | later | attempt(helper, 3, FRAGMENT, "helpers.py")

    early, both = downloads(11, 12, 13, 14, 15)
    late, at_once = downloads(21, 22, 23, 24, 25)
    term.grade(term.write(early, "first"))
    term.grade(term.write(both | at_once, "second"), "-j1")
    term.grade(term.write(late, "third"))
    totals = term.totals()
    for tens in "12":
        assert [totals[tens + unit] for unit in "12345"] == [10, 10, 7, 10, 15]


def test_an_empty_file_or_a_fragment_beside_other_work_replaces_nothing(term):
    files = {"00417/sums.py": "", "417/helpers.py": FRAGMENT, "1e5/sums.py": RIGHT}
    files |= {f"{student}/signs.py": FLIP for student in ("00417", "417", "1e5")}
    term.grade(term.write(files, "week2"), "-j1")
    assert term.totals() == TOTALS | {"1e5": 15}
    assert "helpers.py is only a stub or a helper" in str(term.students["417"]["notes"])


def test_an_older_canvas_download_an_extension_and_a_name_in_either_order(term):
    extension = '[[extension]]\nstudent = "71"\nexercise = "1"\ndue = 2026-03-09\nreason = "Ill"\n'
    term.policy(POLICY + extension)
    term.grade(term.write({"ruizana_LATE_71_100_sums.py": RIGHT}, "new"))
    output = term.grade(term.write({"ruizana_LATE_71_50_sums.py": NO_MEAN}, "old"))
    assert term.totals()["71"] == 10
    assert "An extension lifts the LMS's late flag" in output
    assert not [line for line in output.splitlines() if "no time or late" in line and "71" in line]
    assert "(71): 10 / 15" in term.run("explain", "Ana Ruíz", "-e", "02")


def test_a_lone_folder_never_replaces_work_in_silence(term):
    output = term.grade(term.write({"zoe/sums.py": RIGHT}, "mira"))
    assert "zoe, 01_sums: 0 → 10" in output
    term.grade(term.write({"stuff/sums.py": RIGHT}, "1e5"))
    assert term.totals() == TOTALS | {"zoe": 10, "1e5": 10}


def test_groups_are_remembered_with_the_roster(term):
    term.write({"roster.csv": "id,name,group\nann,Ann A,Herons\nbo,Bo B,Herons\n"})
    term.grade("--stored", "--roster", "roster.csv")
    term.grade(term.write({"Herons/sums.py": RIGHT}, "groups"))
    assert term.totals() == TOTALS | {"ann": 10, "bo": 10}
