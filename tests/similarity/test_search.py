"""Copies are found among the synthetic class's files, and honest pairs are not listed."""

import ast
import random
import tokenize
from io import StringIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.copies import EXERCISES, answers_to, kind_of
from grader.course.catalog import Course
from grader.similarity.findings import OwnedFile
from grader.similarity.lines import logical_lines
from grader.similarity.pieces import lines_by_task
from grader.similarity.search import LARGEST_RING, find_pairs
from grader.verdicts.progress import Failure
from grader.verdicts.results import TaskResult
from tests.support.commands import ROOT

COURSE = Course(ROOT)
KMEANS = COURSE.find("16")


def honest(exercise=KMEANS):
    return {name: text for name, text in answers_to(exercise).items() if "-" not in name}


def pairs(files, exercise=KMEANS, results=None, **options):
    entries = [OwnedFile(name, text, (results or {}).get(name, {})) for name, text in files.items()]
    return {(p.first, p.second) for p in find_pairs(exercise, entries, **options)}


def disguised(source, seed=0):
    """By Python's own parser: other names, no comments, another layout and another order."""
    tree = ast.parse(source)
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    bound = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    bound -= {getattr(node, "name", "") for node in tree.body}
    for node in names:
        node.id += "_2" * (node.id in bound)
    random.Random(seed).shuffle(tree.body)
    return ast.unparse(tree)


def pieces(source, tasks):
    found = lines_by_task(source, tasks, ())
    return {task: {piece for step in found[task] for piece in step.pieces} for task in found}


@pytest.mark.parametrize("name", EXERCISES)
def test_every_disguised_copy_is_found_and_no_honest_pair(name):
    exercise = COURSE.find(name)
    kinds = [kind_of(*pair) for pair in pairs(answers_to(exercise), exercise)]
    assert len(honest(exercise)) == 40
    assert kinds.count("disguised") == 7
    assert "honest" not in kinds


@pytest.mark.parametrize("name", EXERCISES[::2])
def test_a_small_class_or_unfinished_work_accuses_nobody(name):
    exercise, chance = COURSE.find(name), random.Random(name)
    files = honest(exercise)
    for size in (2, 5, 10):
        few = {each: files[each] for each in chance.sample(sorted(files), size)}
        source = next(iter(few))
        assert pairs(few | {"copy": few[source]}, exercise) == {(source, "copy")}
    for task in exercise.task_names[1:5]:
        assert not pairs({k: text.split(f"def {task}(")[0] for k, text in files.items()}, exercise)


@pytest.mark.parametrize("exercise", COURSE.exercises, ids=lambda each: each.name)
def test_no_disguise_changes_a_piece(exercise):
    for path in (exercise.reference, *exercise.other_answers):
        source, tasks = path.read_text(encoding="utf-8"), exercise.task_names
        assert pieces(source, tasks) == pieces(disguised(source), tasks) != {}, path


@pytest.mark.parametrize("name", ["03", "23"])
def test_the_reference_is_recognised_in_disguise(name):
    exercise = COURSE.find(name)
    copy = disguised(exercise.reference.read_text(encoding="utf-8"))
    assert pairs({"ann": copy}, exercise) == {("ann", "reference")}


def test_the_markers_alone_are_listed():
    assert pairs({"ann": "### BEGIN SOLUTION\n" + honest()["w01"]}) == {("ann", "reference")}


def test_stubs_and_the_lessons_code_are_no_evidence():
    blocks = KMEANS.lesson.read_text(encoding="utf-8").split("```python\n")[1:]
    lines = "".join(block.partition("```")[0] for block in blocks).splitlines()
    pasted = "\n    ".join(lines)
    stub = KMEANS.work.read_text(encoding="utf-8")
    assert len(lines) > 10
    for text in (stub, stub.replace("raise NotImplementedError", pasted)):
        assert not pairs(honest() | {"ann": text, "bob": text})


def test_padding_and_one_task_of_ones_own_hide_no_copy():
    files = honest()
    padding = files["w02"].replace("def ", "def old_") + "\nprint(np.linalg.norm([1, 2]) ** 3)\n"
    assert pairs(files | {"copy": files["w11"] + padding}) == {("w11", "copy")}
    cart = COURSE.find("09")
    files = honest(cart)
    own = "\ndef predict(tree, X):\n" + "".join(
        f"    X = X.cumsum({n}).T[{n}::2]\n" for n in range(9)
    )
    assert pairs(files | {"copy": files["w11"] + own}, cart) == {("w11", "copy")}


def test_the_same_wrong_result_counts_if_it_is_rare():
    files = honest()
    files["copy"] = files["w24"].replace("ndarray]:\n", "ndarray]:\n    X = X.view().real.T\n")
    failed = TaskResult(0, 5, "failed", example=Failure("a check", [("result", "7")]))
    slip = {"inertia": failed, "fit": failed}
    assert not pairs(files)
    assert not pairs(files, results=dict.fromkeys(files, slip))
    assert pairs(files, results={"w24": slip, "copy": slip}) == {("w24", "copy")}


def test_a_ring_is_listed_whole_and_a_crowd_once_each():
    files = honest()
    ring = dict.fromkeys("abc", files.pop("w11"))
    assert pairs(files | ring) == {("a", "b"), ("a", "c"), ("b", "c")}
    assert pairs(files | ring, teams=["ab"]) == {("a", "c"), ("b", "c")}
    crowd = dict.fromkeys(map(str, range(50 * LARGEST_RING)), ring["a"])
    found = pairs(files | crowd, teams=[["0", "7"]])
    assert len(found) == len(crowd) - 1
    assert {name for pair in found for name in pair} == crowd.keys()
    assert not {("0", "7"), ("7", "0")} & found


def test_lines_end_where_pythons_own_do():
    for path in sorted((ROOT / "grader/intake").glob("*.py")):
        source = path.read_text(encoding="utf-8")
        tokens = tokenize.generate_tokens(StringIO(source).readline)
        ends = {each.start[0] for each in tokens if each.type == tokenize.NEWLINE}
        assert {line.last for line in logical_lines(source)} == ends, path


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(
        st.sampled_from([*"()[]'\"\\\n#:;=,. \t\0é1", '"""', "def fit", "\n    ", "if ", "\ud800"])
    )
)
def test_any_text_can_be_compared(parts):
    source = "def fit(X):\n    " + "".join(parts)
    for line in logical_lines(source):
        assert line.words
        assert 1 <= line.first <= line.last <= source.count("\n") + 1
    assert lines_by_task(source, ["fit"], ()).keys() <= {"fit"}


def test_a_copy_may_end_inside_a_string():
    source = honest()["w11"].rstrip() + '\n    note = """to be continued\n'
    assert pairs(honest() | {"w11": source, "copy": source}) == {("w11", "copy")}


def test_ordinary_code_is_listed_only_if_the_text_is_the_same_too():
    files, usual = honest(), honest()["w03"]
    for number, task in enumerate(KMEANS.task_names * 6):  # Many who differ from it in one task.
        other = files[f"w{number + 10}"].split(f"def {task}(")[1].split("\ndef ")[0]
        files[f"near{number}"] = f"{usual}\ndef {task}({other}"
    found = pairs(files | {"same": usual, "disguised": disguised(usual)})
    assert {pair for pair in found if {"same", "disguised"} & {*pair}} == {("w03", "same")}
