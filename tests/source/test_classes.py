"""Classes as text: which methods survive damage, are written, and are used."""

import random

import pytest

from grader.course.contract import changes, contract_of
from grader.source.outline import Outline
from grader.source.statement import with_members
from grader.source.statements import split
from grader.source.stubs import defined_names, is_untouched, written_tasks
from tests.support.layers import LAYERS, changed

METHODS = {min(m.binds): m for each in split(LAYERS) for m in each.members}
JUNK = ["(", ")", "'", ":", " = ", "def ", "\t", " ", "return", "]"]


def readable(source):
    parts = with_members(split(source))
    return {name for each in parts if each.is_function and not each.error for name in each.binds}


@pytest.mark.parametrize("seed", range(2))
def test_damage_to_a_line_of_code_spoils_no_other_method(seed):
    chance = random.Random(seed)
    for _ in range(60):
        name, method = chance.choice(list(METHODS.items()))
        lines, at = LAYERS.split("\n"), chance.choice(method.node.body).lineno - 1
        if '"""' in lines[at]:
            at = method.first_line - 1
        line = lines[at]
        cut = chance.randrange(len(line) - len(line.lstrip()) + 1, len(line) + 1)
        shifted = " " * chance.randrange(1, 8) + line.lstrip()
        lines[at] = chance.choice([line[:cut] + chance.choice(JUNK) + line[cut:], shifted])
        assert readable("\n".join(lines)) >= METHODS.keys() - {name}, lines[at]


def test_self_means_the_class_of_the_object():
    outline = Outline(
        split(
            "import numpy as np\n"
            "class Base:\n def predict(self): return self.score() + np.mean([])\n"
            "class A(Base):\n def score(self): return f()\n def mean(self): return 1\n"
            "class B(Base):\n def score(self): return super().predict()\n"
            "def f(): return 1\ndef g(model): return model.score()\n"
        )
    )
    assert outline.reach(["A.predict"]) >= {"Base.predict", "A.score", "f"}
    assert outline.reach(["B.predict"]).isdisjoint({"A.score", "A.mean", "f"})
    assert outline.reach(["g"]) >= {"A.score", "B.score"}
    assert "A.score" not in outline.reach(["g"], guess=False)


def test_written_methods_are_told_from_stubs(built_layers):
    stub, tasks = built_layers.work.read_text("utf-8"), built_layers.task_names
    assert is_untouched(stub, tasks)
    assert defined_names(stub) >= set(tasks) == written_tasks(LAYERS, tasks)
    started = changed(
        "raise NotImplementedError\n\n    def transform", "pass (\n  def transform", source=stub
    )
    assert written_tasks(started, tasks) == {"Scaler.fit"}
    assert written_tasks(f"{stub}\nScaler.transform = f\n", tasks) == {"Scaler.transform"}


def test_a_changed_docstring_is_told_for_its_method_alone(built_layers):
    old, tasks = built_layers.work.read_text("utf-8"), built_layers.task_names
    new = changed("The scaled rows.", "The rows, scaled.", source=old)
    mine = changed(
        "raise NotImplementedError\n\n    def transform",
        "return 1\n\n    def transform",
        source=old,
    )
    earlier, latest, own = (contract_of(each, tasks) for each in (old, new, mine))
    assert list(changes([earlier], latest, own)) == ["Scaler.transform"]
