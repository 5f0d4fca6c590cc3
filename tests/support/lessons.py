import re

import numpy as np
import pytest

from grader.course.catalog import Course
from grader.marking.reference import Reference
from grader.practice import drawing
from grader.runner.local import LocalRunner
from grader.runner.messages import Load
from tests.support.commands import ROOT

COURSE = Course(ROOT)


class Lesson:
    """An exercise's lesson, with the means to work out the numbers that it quotes."""

    def __init__(self, name):
        self.exercise = COURSE.find(name)
        self.text = self.exercise.lesson.read_text(encoding="utf-8").replace("−", "-")
        load = Load(Reference(self.exercise).source, self.exercise.task_names)
        self.reference = LocalRunner(load).program.module

    @property
    def figure(self):
        """The names that the figure's script defines."""
        return drawing.load_script(self.exercise)

    @property
    def snippet(self):
        """The names that the lesson's first block of Python sets up."""
        names = {"np": np}
        exec(self.text.partition("```python")[2].partition("```")[0], names)
        return names

    def printed(self):
        """The values that each `print` shows, when all the lesson's Python is run in order."""
        lines = []
        names = {name: value for name, value in vars(self.reference).items() if name[0] != "_"}
        names["print"] = lambda *shown: lines.append(np.hstack(shown))
        for block in re.findall(r"```python\n(.*?)```", self.text, re.DOTALL):
            exec(block, names)
        return lines

    def quotes(self, *numbers):
        """Each of these is in the lesson, rounded, and so is no other number with two decimals."""
        quoted = re.findall(r"(?<![\w.])\d+(?:\.\d+)?(?![\d_]|\.\d)", self.text)

        def is_rounded(text, number):
            decimals = len(text.partition(".")[2])
            slack = 0.5001 * 10.0**-decimals if decimals else 1e-9
            return abs(float(text) - abs(number)) <= slack

        assert [n for n in numbers if not any(is_rounded(text, n) for text in quoted)] == []
        precise = [text for text in quoted if re.search(r"\.\d\d", text)]
        assert [text for text in precise if not any(is_rounded(text, n) for n in numbers)] == []


@pytest.fixture
def lesson():
    return Lesson
