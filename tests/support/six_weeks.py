"""An instructor who follows the manual, and checks every grade against a ledger kept apart."""

import random
import re
import zipfile
from datetime import timedelta

import pytest

from tests.support import downloads
from tests.support.syllabus import (
    BOTH,
    EXERCISES,
    NEITHER,
    POSITIVE,
    SCALE,
    SHIFT,
    WEEKS,
    Ledger,
    Upload,
    due,
    enrol,
    exercise_files,
    filename,
    source,
)
from tests.support.term import Term

POLICY = """\
time_zone = "Europe/Berlin"
[late]
percent_per_day = 10
max_percent = 50
grace_minutes = 15
flag_days = 1
"""
CAST = 16  # Accidents happen to the first students, and the others' weeks are drawn by lot.


class Instructor(Term):
    def __init__(self, root, lms, size, declared):
        super().__init__(root)
        self.people = enrol(size)
        self.lms = lms(self.people)
        self.declared = declared
        self.ledger = Ledger()
        self.lot = random.Random(size)
        self.graded = []  # The exercises that the gradebook should hold.
        self.withheld = set()  # (student, week), where the LMS must get no grade.
        self.entered = {week: {} for week in WEEKS}  # What the LMS should hold.
        self.exceptions = ""
        for exercise in EXERCISES:
            self.write(exercise_files(exercise))
        self.write_policy()

    def write_policy(self, exception=""):
        self.exceptions += exception
        text = POLICY
        for week, exercises in WEEKS.items():
            deadline = f'due = "{due(week):%Y-%m-%d %H:%M}"\n'
            if self.declared:
                text += f"[assignments.hw{week}]\nexercises = {exercises}\n{deadline}"
            for exercise in exercises:
                text += f"[exercises.{exercise}]\nweight = {self.ledger.weights[exercise]}\n"
                text += "" if self.declared else deadline
        self.policy(text + self.exceptions)

    def naming(self, week):
        """The options that name a week's assignment."""
        return ["-a", f"hw{week}"] if self.declared else [f"-e{e[:2]}" for e in WEEKS[week]]

    def usual(self, week):
        """Someone who declares no assignment names none either, until asked to."""
        return self.naming(week) if self.declared else []

    def hand_in(self, student, week, answer, files=None, after=timedelta(hours=-3), **details):
        """Send the week's work to the LMS, and note what it is worth."""
        files = files or {filename(e): source(e, answer) for e in WEEKS[week]}
        upload = self.lms.uploads[week][student] = Upload(files, due(week) + after, **details)
        for member in self.lms.members(student, week):
            self.credit(member, week, answer, self.lms.days_late(upload, week))

    def credit(self, student, week, answer, days=0):
        for exercise in WEEKS[week]:
            self.ledger.work.pop((student, exercise), None)
            if answer is not None:
                self.ledger.work[student, exercise] = answer, days

    def hand_in_nothing(self, student, week):
        self.lms.uploads[week].pop(student, None)
        self.credit(student, week, None)

    def ordinary_week(self, week, files=lambda answer: None):
        """Most are on time, some are up to a week late, and a few are absent."""
        for place, student in enumerate(self.people):
            answer = self.lot.choice([BOTH, BOTH, POSITIVE, SHIFT, SCALE, NEITHER])
            minutes = self.lot.choice([-4000, -200, -1, 0] * 3 + [15, 16, 1440, 1441, 10000])
            if place >= CAST and self.lot.random() < 0.06:
                continue
            if student is self.lms.members(student, week)[0]:
                after = timedelta(minutes=minutes if place >= CAST else -180)
                as_group = week == self.lms.group_week and bool(student.group)
                self.hand_in(student, week, answer, files(answer), after, as_group=as_group)

    def download(self, week):
        return downloads.write(self.root / f"week{week}.zip", self.lms.download(week))

    def saved(self, name, text):
        self.write({name: text})
        return self.root / name

    def grade_file(self, week):
        return self.saved("from-lms.csv", self.lms.grade_file(week))

    def grade(self, *arguments, **options):
        return super().grade(*arguments, "--jobs", 1, **options)

    def grade_week(self, week, *options, roster=None):
        roster = [] if roster is False else ["--roster", roster or self.grade_file(week)]
        output = self.grade(self.download(week), *roster, *(options or self.usual(week)))
        assert self.lms.name in "".join(output.splitlines()[:4]), output
        self.graded += [exercise for exercise in WEEKS[week] if exercise not in self.graded]
        return output

    def settle(self, *how):
        """Settle the first case that is listed."""
        self.run("settle", re.search(r"grader settle (\d+)", self.run("settle"))[1], *how)

    def check(self):
        """Every row and score of results.json and gradebook.csv, against the ledger."""
        ledger, graded = self.ledger, self.graded
        expected = {
            self.lms.identify(student): {e: ledger.score(student, e) for e in graded}
            | {"score": ledger.total(student, graded), "max_score": ledger.out_of(graded)}
            for student in self.people
        }
        in_json = {
            student: {name: result["score"] for name, result in entry["exercises"].items()}
            | {"score": entry["score"], "max_score": entry["max_score"]}
            for student, entry in self.students.items()
        }
        words = {"id", "name", "email", "notes"}
        in_csv = {
            row["id"]: {key: float(cell) for key, cell in row.items() if key not in words}
            for row in self.rows
        }
        assert in_json == expected
        assert in_csv == expected

    def export(self, week, *options, grade_file=None):
        """Upload the week's grades, and check all that the LMS then holds, for every week."""
        lms, exercises, system = self.lms, WEEKS[week], self.lms.name.lower()
        options = options or (self.naming(week) if system == "canvas" else self.usual(week))
        grade_file = grade_file or self.grade_file(week)
        self.run("export", system, grade_file, *options, *lms.export_options(week))
        lms.take_grades(self.out / f"{system}.csv", week)
        for student in self.people:
            if self.ledger.has_work(student, exercises):
                share = self.ledger.total(student, exercises) / self.ledger.out_of(exercises)
                self.entered[week][student] = share * lms.maximum
            elif (student, week) not in self.withheld:
                self.entered[week].setdefault(student, 0)
        for each in WEEKS:
            held = {lms.identify(student): grade for student, grade in lms.grades[each].items()}
            owed = {lms.identify(student): grade for student, grade in self.entered[each].items()}
            assert held == pytest.approx(owed, abs=0.00501), f"week {each}"

        with zipfile.ZipFile(self.out / f"{system}-feedback.zip") as feedback:
            reached = {lms.feedback_number(entry) for entry in feedback.namelist()}
        authors = [s for s in lms.uploads[week] if (s, exercises[0]) in self.ledger.work]
        assert reached >= {lms.upload_number(student, week) for student in authors}
