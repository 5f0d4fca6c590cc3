"""Stand-ins for Canvas and Moodle: the files that they give, and what they do with an upload."""

import csv
import io
import itertools
import re
from datetime import timedelta

from tests.support.syllabus import WEEKS, days_late, due


def table(rows):
    stream = io.StringIO()
    csv.writer(stream).writerows(rows)
    return stream.getvalue()


def read_table(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


class LMS:
    def __init__(self, students):
        self.students = students
        self.uploads = {week: {} for week in WEEKS}
        self.grades = {week: {} for week in WEEKS}
        self.group_week = None

    def members(self, student, week):
        """Those who share this student's upload and grade."""
        if week != self.group_week or not student.group:
            return [student]
        return [other for other in self.students if other.group == student.group]

    def group_id(self, student):
        """Some are also a student's number, since an LMS counts groups and people apart."""
        place = sorted({other.group for other in self.students}).index(student.group)
        return self.number(self.students[-place], self.group_week) if place % 2 else str(70 + place)


class Canvas(LMS):
    name, maximum = "Canvas", 100

    def __init__(self, students):
        super().__init__(students)
        self.file_ids = {}
        self.next_file_id = itertools.count(9920000)

    def number(self, student, week=None):
        return str(student.number)

    identify = number

    def days_late(self, upload, week):
        return int(upload.sent > due(week))  # Only a flag, which the policy counts as a day.

    def download(self, week):
        files = {}
        for student, upload in self.uploads[week].items():
            owner = student.group if upload.as_group else student.last + student.first
            owner = re.sub(r"\W", "", owner.lower()) + "_LATE" * self.days_late(upload, week)
            for name, content in upload.files.items():
                key = student, week, name, upload.sent
                file_id = self.file_ids.setdefault(key, next(self.next_file_id))
                files[f"{owner}_{student.number}_{file_id}_{name}"] = content
        return files

    def grade_file(self, week=None):
        columns = [f"Homework {week} ({88300 + week})" for week in WEEKS]
        rows = [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *columns, "Current Score"],
            ["    Points Possible", "", "", "", "", *["100.00"] * len(WEEKS), "(read only)"],
        ]
        for s in self.students:
            cells = [f"{grades[s]:.2f}" if s in grades else "" for grades in self.grades.values()]
            rows.append([f"{s.last}, {s.first}", s.number, *self.other_ids(s), "ML", *cells, ""])
        return "\ufeff" + table(rows)

    def other_ids(self, student):
        return f"00{student.number + 500}", f"u{student.number}"

    def group_file(self):
        header = "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id"
        rows = [header.split(",")]
        for s in self.students:
            group = [s.group, self.group_id(s) if s.group else "", ""]
            rows.append([f"{s.last}, {s.first}", s.number, *self.other_ids(s), "ML", *group])
        return table(rows)

    def export_options(self, week):
        return ["--column", f"Homework {week}"]

    def take_grades(self, path, week):
        """Every cell counts, a blank one too, and a member's grade goes to the whole group."""
        students = {str(student.number): student for student in self.students}
        for row in read_table(path):
            for header, cell in row.items():
                if row["ID"] and (column := re.fullmatch(r"Homework (\d) \(\d+\)", header)):
                    grades = self.grades[int(column[1])]
                    for member in self.members(students[row["ID"]], int(column[1])):
                        grades.pop(member, None)
                        grades.update({member: float(cell)} if cell else {})

    def feedback_number(self, entry):
        return re.search(r"_(\d+)_\d{7}_", entry)[1]  # The number before the file's.

    def upload_number(self, student, week):
        return self.number(student)


class Moodle(LMS):
    name, maximum = "Moodle", 20

    def __init__(self, students):
        super().__init__(students)
        self.first_addresses = {student: student.email for student in students}

    def identify(self, student):
        return self.first_addresses.setdefault(student, student.email)

    def number(self, student, week):
        return str(1000 * week + student.number * 37 % 997)

    def upload_number(self, student, week):
        as_group = self.uploads[week][student].as_group
        return self.group_id(student) if as_group else self.number(student, week)

    def days_late(self, upload, week):
        return days_late(upload.sent, upload.extended_to or due(week))

    def download(self, week):
        files = {}
        for student, upload in self.uploads[week].items():
            owner = student.group if upload.as_group else student.name
            folder = f"{owner}_{self.upload_number(student, week)}_assignsubmission_file"
            files |= {f"{folder}/{name}": content for name, content in upload.files.items()}
        return files

    def status(self, upload, week):
        if not upload:
            return "No submission"
        if upload.draft:
            return "Draft (not submitted)"
        if upload.extended_to:
            until = self.time(upload.extended_to)
            return f"Submitted for grading - Extension granted until: {until} -  - "
        hours = (upload.sent - due(week)) // timedelta(hours=1)
        return "Submitted for grading" + f" - {hours} hours late" * (hours > 0)

    def time(self, moment):
        return f"{moment:%A}, {moment.day} {moment:%B %Y}, {moment.hour % 12 or 12}:{moment:%M %p}"

    def grade_file(self, week):
        rows = []
        for student in self.students:
            uploads, grades = self.uploads[week], self.grades[week]
            shared = [uploads[m] for m in self.members(student, week) if m in uploads]
            upload = uploads.get(student) or next((u for u in shared if u.as_group), None)
            row = {
                "Identifier": f"Participant {self.number(student, week)}",
                "Full name": student.name,
                "Email address": student.email,
                "Status": self.status(upload, week),
                **({"Group": student.group} if week == self.group_week else {}),
                "Grade": f"{grades[student]:.2f}" if student in grades else "",
                "Maximum Grade": "20.00",
                "Grade can be changed": "Yes",
                "Last modified (submission)": self.time(upload.sent) if upload else "-",
                "Last modified (grade)": "-",
                "Feedback comments": "Keep this.",
            }
            rows.append(row)
        return "\ufeff" + table([rows[0], *(row.values() for row in rows)])

    def export_options(self, week):
        return []

    def take_grades(self, path, week):
        """A blank grade is skipped, but a blank comment would replace the one that is there."""
        students = {f"Participant {self.number(s, week)}": s for s in self.students}
        for row in read_table(path):
            assert row["Feedback comments"] == "Keep this."
            if row["Grade"]:
                self.grades[week][students[row["Identifier"]]] = float(row["Grade"])

    def feedback_number(self, entry):
        return re.search(r"_(\d+)_assignsubmission_", entry)[1]
