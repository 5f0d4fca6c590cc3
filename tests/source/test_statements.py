"""Seeded property tests of cutting a file into statements, and of telling stubs."""

import ast
import warnings
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.authoring.synthetic import Answers
from grader.course.catalog import Course
from grader.marking.reference import Reference
from grader.runner.local import LocalRunner
from grader.runner.messages import Load
from grader.source.lexical import open_brackets, open_quote
from grader.source.statements import split
from grader.source.stubs import is_untouched, parameters_of, written_tasks
from grader.source.text import decode

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)

JUNK = st.text("()[]{}'\"\\#:= \tx\0\f@", min_size=1, max_size=6)


@seeded
@given(junk=JUNK, data=st.data())
def test_junk_inside_one_function_breaks_no_other(answers, junk, data):
    lines = answers.reference.split("\n")
    victim = data.draw(
        st.sampled_from([each for each in split(answers.reference) if each.is_function])
    )
    number = data.draw(st.integers(victim.first_line, victim.last_line - 1))
    lines[number] = f"    {lines[number][4:]}{junk}"
    intact = {name for each in split("\n".join(lines)) if each.code for name in each.binds}
    assert intact >= set(answers.exercise.task_names) - victim.binds


@seeded
@given(st.binary(max_size=60) | st.lists(JUNK | st.just("\n")).map(lambda x: "".join(x).encode()))
def test_any_bytes_can_be_split(content):
    source = decode(content)
    assert all(1 <= each.first_line <= source.count("\n") + 1 for each in split(source))


def test_a_syntax_error_elsewhere_changes_no_other_statement(answers):
    old_code = 'OLD = """\ndef sigmoid(z):\n    return 0\n"""\n'
    source = answers.reference + old_code + "ROWS = [\n1,\n2]\nif OLD: pass\nelse: pass\n"
    whole = [ast.dump(node, include_attributes=True) for node in ast.parse(source).body]
    *rest, broken = split(source + "def broken(:\n    pass\n")
    assert [ast.dump(each.node, include_attributes=True) for each in rest] == whole
    assert (broken.binds, broken.error.lineno) == ({"broken"}, source.count("\n") + 1)


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbfdef f():\r\n    return 1\r\n",
        '# coding: gbk\ndef f():\n    return len("誠")'.encode("gbk"),
        b"# coding: punycode\ndef f():\n    return 1",
        b"import math\n print(1)\ndef f():\n    return math.floor(1.5)",
        b"def g():\n    return 1\n  print(1)\n def f():\n    return g()",
        "# 梯度\ndef f():\n    return 1".encode("gbk"),
        b'def f():\n    """Four spaces."""\n\tif True:\n\t\treturn 1',
        b"import pandas, math\ndef f() -> pandas.Series:\n    return math.floor(1.5)",
        b"def f():\n    return 0\ndef f():\n    return 1\ndef f():\n    raise NotImplementedError",
        b"from dataclasses import dataclass\n@dataclass\nclass A:\n    x: int\nf = lambda: A(1).x",
        b"def g():\n    return 1\ndef f():\n    return globals()['g']()",
    ],
)
def test_files_as_people_save_them_load(content):
    assert LocalRunner(Load(decode(content), ("f",))).program.module.f() == 1


@pytest.mark.parametrize("exercise", Course.locate().exercises, ids=lambda each: each.name)
def test_only_the_stub_is_untouched(exercise):
    tasks, stub = exercise.task_names, Reference(exercise).stub()
    assert is_untouched(stub, tasks)
    for done, source in enumerate(Answers(exercise).unfinished, 1):
        assert written_tasks(source, tasks) == set(tasks[:done])
    function = next(task for task in tasks if "." not in task)
    for addition in (
        "def {}(x): return x",
        "{} = abs",
        "def {}(x):\n  x(\n  raise NotImplementedError",
    ):
        assert not is_untouched(stub + addition.format(function), tasks)


@pytest.mark.parametrize(
    ("body", "is_stub"),
    [
        ("'''Other quotes: # and :.'''\n    raise NotImplementedError", True),
        ('r"""Raw.\nUnindented.\n"""\n    pass  # return x', True),
        ('raise NotImplementedError(\n        "later (maybe)"\n    )', True),
        ("pass; ...", True),
        ("passes = 1", False),
        ("if x:\n        pass", False),
        ("raise NotImplementedError\n    return x", False),
        ('return "#"', False),
    ],
)
def test_the_loader_and_intake_agree_on_what_a_stub_is(body, is_stub):
    source = f"def f(\n    x: dict = {{1: ':'}},\n) -> int:  # Mine.\n    {body}\n"
    assert [each.is_stub for each in split(source)] == [is_stub]
    assert written_tasks(source, ["f"]) == (set() if is_stub else {"f"})


@seeded
@given(st.lists(st.sampled_from(["'", '"', "'''", '"""', "\\", "#", "(", ")", "x", "\n"])))
def test_strings_and_brackets_end_where_python_ends_them(pieces):
    code = "".join(pieces)
    with suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
        ast.parse(code)
        assert (open_quote(code), open_brackets(code)) == ("", 0)


def test_parameters_are_read_without_a_parser(answers):
    lines = answers.reference.split("\n")
    for node in (each for each in ast.parse(answers.reference).body if hasattr(each, "args")):
        text = "\n".join(lines[node.lineno - 1 : node.end_lineno])
        assert parameters_of(text) == [each.arg for each in node.args.args]
    assert parameters_of("def f(a: dict[str, int] = g(b, 'c,d'), e=(x, y)): h(i)") == ["a", "e"]
