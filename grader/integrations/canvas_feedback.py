"""The zip for Canvas's "Re-Upload Submissions", which returns each file as a comment.

Canvas gives the comment the name of the student's upload, so each file is of that upload's type.
"""

import io
import json
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from grader.gradebook.book import Gradebook
from grader.gradebook.grades import ExerciseGrade, StudentGrade
from grader.reports.annotated import annotated, marks_and_extras


def feedback_files(book: Gradebook, grades: Iterable[StudentGrade]) -> Iterator[tuple[str, bytes]]:
    uploads: dict[int, dict[str, dict[str, ExerciseGrade]]] = {}
    names: dict[int, str] = {}
    prefaces: dict[int, dict[str, None]] = defaultdict(dict)
    for grade in grades:
        if grade.is_group_work:
            grade = book.grade(grade.student.id, as_group=True).on(grade.exercises)
        for exercise, each in grade.exercises.items():
            if (attempt := each.attempt) and attempt.upload:
                # A gradebook of format 1 has the name's parts, but not the name.
                parts = ("student", attempt.lms_id, attempt.upload, attempt.filename.split("/")[0])
                names[attempt.upload] = attempt.upload_name or "_".join(map(str, parts))
                prefaces[attempt.upload][marks_and_extras(grade)] = None
                files = uploads.setdefault(attempt.upload, defaultdict(dict))
                files[f"{attempt.source} {attempt.filename}"][exercise] = each
    for number, files in uploads.items():
        preface = "".join(prefaces[number])
        texts = {"+".join(each) + ".py": preface + annotated(book, each) for each in files.values()}
        yield names[number], _in_form(PurePosixPath(names[number]).suffix.lower(), texts)


def _in_form(suffix: str, texts: dict[str, str]) -> bytes:
    if suffix == ".zip":
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            for name, text in texts.items():
                archive.writestr(name, text)
        return buffer.getvalue()
    text = "\n".join(texts.values())
    if suffix == ".ipynb":
        blank: dict[str, object] = {"metadata": {}, "outputs": [], "execution_count": None}
        cell = {"cell_type": "code", "source": text, **blank}
        text = json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4})
    return text.encode()
