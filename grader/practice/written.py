"""Where a student stands with the questions that staff mark by hand."""

import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.common.text import printable
from grader.course.catalog import Exercise
from grader.course.questions import Questionnaire, questionnaires, text_of
from grader.source.answers import Question

_NOT_UTF8 = "cannot be read, not being text in the UTF-8 encoding. Save it again as UTF-8."


class WrittenWork:
    """On the assignments that these exercises belong to."""

    def __init__(self, exercises: Sequence[Exercise]) -> None:
        self._root = exercises[0].root
        names = [each.name for each in exercises]
        self._files = {
            each: each.files_in(self._root) for each in questionnaires(self._root, names)
        }

    def paths(self) -> list[Path]:
        return [path for files in self._files.values() for path in files]

    def lines(self) -> Iterator[str]:
        for each in (each for each in self._files if each.questions):
            yield f"{each.assignment}  Marked by hand"
            for question in each.questions:
                what = f"{question.name} ({question.points:g})"
                if not question.is_written:
                    yield f"  code    {what}: {' '.join(question.text.split())}"
                    continue
                path, is_answered = self._place(each, question)
                yield f"  {'written' if is_answered else 'to do':<8}{what}, in {self._shown(path)}"
                if "\0" in (text := text_of(path)):
                    yield f"    That file {_NOT_UTF8}"
                elif not question.is_asked_in(text):
                    yield "    That file lacks this question, as the latest release has it:"
                    yield textwrap.indent(question.markdown.rpartition("\n\n")[0], " " * 6)

    def unanswered(self) -> Iterator[str]:
        unreadable = [path for path in self.paths() if "\0" in text_of(path)]
        yield from (f"{self._shown(path)} {_NOT_UTF8}" for path in unreadable)
        for each in self._files:
            for question in each.written:
                path, is_answered = self._place(each, question)
                if not is_answered and path not in unreadable:
                    yield f"{self._shown(path)} has no answer under `{question.heading}`."

    def _place(self, questionnaire: Questionnaire, question: Question) -> tuple[Path, bool]:
        """Where its answer is or should go, and whether there is one."""
        found = {path: each[question.item] for path, each in self._files[questionnaire].items()}
        if not found:
            return questionnaire.path_in(self._root), False
        path = max(
            found,
            key=lambda path: (all(found[path]), bool(found[path].text), found[path].is_placed),
        )
        return path, all(found[path])

    def _shown(self, path: Path) -> str:
        return printable(path.relative_to(self._root).as_posix())
