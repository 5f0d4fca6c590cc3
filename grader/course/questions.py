"""An assignment's questions in a student's folder, and the files that hold their answers."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from grader.common.errors import Refused
from grader.common.files import write_whole
from grader.course.catalog import Course, Exercise
from grader.course.memory import Memory
from grader.course.pages import QUESTIONS
from grader.course.renewal import record, typed_text
from grader.source.answers import HOW_TO_ANSWER, TEXT_SUFFIX, FoundAnswer, Question, answers_in
from grader.source.notebook import notebook_text
from grader.source.text import LARGEST_SOURCE, decode


class Questionnaire(msgspec.Struct, frozen=True):
    """What a release says of one assignment's items."""

    assignment: str
    exercises: tuple[str, ...]
    questions: tuple[Question, ...]

    @property
    def files(self) -> dict[str, bytes]:
        """One for each exercise, so that a release which regroups any of them outdates this."""
        return {f"{QUESTIONS}/{name}.json": msgspec.json.encode(self) for name in self.exercises}

    @property
    def written(self) -> list[Question]:
        return [each for each in self.questions if each.is_written]

    def path_in(self, root: Path) -> Path:
        return root / "exercises" / f"{self.assignment}-answers.md"

    def blank(self) -> bytes:
        parts = [f"# Answers for {self.assignment}", HOW_TO_ANSWER]
        return ("\n\n".join(parts + [each.markdown for each in self.written]) + "\n").encode()

    def files_in(self, root: Path) -> dict[Path, dict[str, FoundAnswer]]:
        """Those that hold any of the questions, under whatever name, with what they answer."""
        folders = [root, root / "exercises", *(Exercise(root, e).folder for e in self.exercises)]
        paths = (path for folder in folders for path in sorted(folder.glob("[!.]*")))
        found = {path: answers_in(path.name, text_of(path), self.written) for path in paths}
        return {path: answers for path, answers in found.items() if answers and path.is_file()}


def questionnaires(root: Path, exercises: Collection[str] | None = None) -> list[Questionnaire]:
    """Those of the assignments that have any of these exercises."""
    paths = sorted((root / QUESTIONS).glob("[!.]*.json"))
    found = Counter(msgspec.json.decode(path.read_bytes(), type=Questionnaire) for path in paths)
    current = (each for each, copies in found.items() if copies == len(each.exercises))
    return [each for each in current if exercises is None or {*each.exercises} & {*exercises}]


def text_of(path: Path) -> str:
    """Empty unless answers could be in it."""
    with suppress(OSError, Refused):
        if path.suffix == ".ipynb":
            return notebook_text(path.read_bytes())
        if TEXT_SUFFIX.search(path.name) and path.stat().st_size <= LARGEST_SOURCE:
            return decode(path.read_bytes())
    return ""


def lay_out_answers(course: Course) -> Iterator[Path]:
    """Make a file for questions that are in none, and renew and yield an untouched old one."""
    for each in (each for each in questionnaires(course.root) if each.written):
        path, fresh = each.path_in(course.root), each.blank()
        keeper = Exercise(course.root, each.exercises[-1])
        if path.exists():
            own = typed_text(path, path.read_bytes())
            if own == typed_text(path, fresh) or own not in Memory(keeper).given(path):
                continue
            write_whole(path, fresh)
            yield path
        elif not any(a.is_placed for f in each.files_in(course.root).values() for a in f.values()):
            write_whole(path, fresh)
        record(keeper, path, fresh)
