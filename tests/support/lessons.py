import re
from functools import cached_property
from numbers import Real

import numpy as np
import pytest

from grader.course.catalog import Course
from grader.marking.reference import Reference
from grader.practice import drawing
from grader.runner.local import LocalRunner
from grader.runner.messages import Load
from tests.support.commands import ROOT

COURSE = Course(ROOT)
NUMBER = r"(?<![\w.])\d+(?:\.\d+)?(?![\d_]|\.\d)"


class Lesson:
    """An exercise's lesson, with the means to work out the numbers that it quotes."""

    def __init__(self, name, answer=None, course=COURSE):
        """The "Things to try" run with the code in the file `answer`, or else the reference."""
        self.exercise = course.find(name)
        self.answer = answer or self.exercise.reference
        self.text = self.exercise.lesson.read_text(encoding="utf-8").replace("−", "-")
        self.teaching, _, things_to_try = self.text.partition("## Things to try")
        self.blocks = re.findall(r"```python\n(.*?)```", things_to_try, re.DOTALL)
        self.set_up, *self.experiments = re.split(r"(?m)^(?=\*\*\d+\. )", things_to_try)

    @cached_property
    def reference(self):
        load = Load(Reference(self.exercise).source, self.exercise.task_names)
        return LocalRunner(load).program.module

    @property
    def figure(self):
        """The names that the figure's script defines."""
        return drawing.load_script(self.exercise)

    def printed(self):
        """The values that each `print` shows, when all the "Things to try" are run in order."""
        return [np.hstack(shown) for block in self._prints for shown in block]

    def output(self):
        """The same, as a terminal shows it."""
        return "".join(f"{' '.join(map(str, shown))}\n" for each in self._prints for shown in each)

    def quotes(self, *numbers):
        """Above "Things to try" is each of these, rounded, and no other with two decimals."""
        quoted = re.findall(NUMBER, re.sub(r"(?s)```console.*?```", "", self.teaching))
        sizes = np.abs(np.array(numbers, dtype=float))
        missing = [n for n in sizes if not any(_is_rounded(text, n) for text in quoted)]
        precise = [text for text in quoted if re.search(r"\.\d\d", text)]
        unknown = [text for text in precise if not any(_is_rounded(text, n) for n in sizes)]
        assert not (missing or unknown), f"the lesson lacks {missing}, and has {unknown}"

    def answers_quote(self, *worked_out):
        """Each number in a folded answer is printed or set by its experiment, or is given here."""
        for experiment, prints in zip(self.experiments, self._prints[1:], strict=True):
            question, _, answer = experiment.partition("<details>")
            values = [value for shown in prints for each in shown for value in np.ravel(each)]
            known = [value for value in (*values, *worked_out) if isinstance(value, Real)]
            stated = re.findall(NUMBER, question.partition(" ")[2])
            words = re.sub(r"\$.*?\$|lesson \d\d", "", answer)
            unknown = [
                text + percent
                for text, percent in re.findall(rf"(-?{NUMBER})(%?)", words)
                if text not in stated
                and not any(_is_rounded(text, n) for n in known)
                and not (percent and any(_is_rounded(text, 100 * n) for n in known))
            ]
            assert not unknown, f"{question[:30]} has {unknown}, but prints {prints}"

    @cached_property
    def _prints(self):
        """For each block, the arguments of each `print`. All share the answer's own names."""
        blocks, names = [], {"np": np, "__name__": "answer"}
        exec(self.answer.read_text(encoding="utf-8"), names)
        names["print"] = lambda *shown: blocks[-1].append(shown)
        for block in self.blocks:
            blocks.append([])
            exec(block, names)
        return blocks


def _is_rounded(text, number):
    decimals = len(text.partition(".")[2])
    return abs(float(text) - number) <= (0.5001 * 10.0**-decimals if decimals else 1e-6)


def with_every_right_answer(name):
    """Gives a test each `answer` for `Lesson`: the reference, and in the sweep the others too."""
    exercise = COURSE.find(name)
    others = [pytest.param(path, marks=pytest.mark.sweep) for path in exercise.other_answers]
    return pytest.mark.parametrize("answer", [exercise.reference, *others], ids=lambda at: at.stem)


def sweeping_all_but(*quick):
    """Gives a test each `exercise`. Those that are not named here are left to the sweep."""
    return pytest.mark.parametrize(
        "exercise",
        [
            pytest.param(each, id=each.name, marks=[] if each.name in quick else pytest.mark.sweep)
            for each in COURSE.exercises
        ],
    )


@pytest.fixture
def lesson():
    return Lesson
