from itertools import count
from typing import NamedTuple

import pytest

from grader.course.catalog import Course
from grader.intake.download import open_download
from grader.intake.identities import Identities
from grader.intake.roster_file import read_roster
from tests.support.downloads import write
from tests.support.tiny_course import manifests


def notes(submission):
    return [str(each) for each in submission.remarks if each.kind == "note"]


def problems(submission):
    whole = submission if submission.work else submission.on(["03_logistic"])
    return [str(each) for each in whole.remarks if each.kind != "note"]


class Taken(NamedTuple):
    layout: str
    unmatched: list
    students: dict
    unsettled: dict

    def sources(self, exercise="03_logistic"):
        having = {key: each for key, each in self.students.items() if exercise in each.work}
        return {key: each.work[exercise].source for key, each in having.items()}


@pytest.fixture(scope="session")
def tiny_course(tmp_path_factory):
    return Course(write(tmp_path_factory.mktemp("course"), manifests()))


@pytest.fixture
def roster(tmp_path):
    def read(text):
        return read_roster(write(tmp_path, {"roster.csv": text}) / "roster.csv")

    return read


@pytest.fixture
def take(tiny_course, tmp_path):
    """Write files as a folder or zip (or take a path as it is), and read all that is in it."""
    numbers = count()

    def read(files, name="handed_in", wanted=(), roster=None, known=()):
        path = files
        if isinstance(files, dict):
            (folder := tmp_path / str(next(numbers))).mkdir()
            path = write(folder / name, files)
        with open_download(path, tiny_course, Identities(known, roster)) as download:
            found = [each.on(wanted) if wanted else each for each in download.submissions]
            students = {each.student.id: each for each in found if not each.doubt}
            assert len(download.inventory.handins) == len(students)
            return Taken(
                download.inventory.layout,
                list(download.inventory.unmatched.values()),
                students,
                {each.student.id: each.doubt for each in found if each.doubt},
            )

    return read


@pytest.fixture
def alone(take):
    """One student's submission, out of a class of two."""

    def read(files, **options):
        files = {f"mira/{name}": content for name, content in files.items()}
        return take(files | {"bram/notes.txt": ""}, **options).students["mira"]

    return read
