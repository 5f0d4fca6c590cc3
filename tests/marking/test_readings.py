"""The loader against plain Python, on generated files: in a batch, and under the visible checks."""

import json
import subprocess
import sys

import pytest

from grader.checks.isolated import run_visible_suite
from grader.checks.suite_run import SuiteRun
from grader.checks.summary import progress_of
from tests.support.generated import BODIES, generate

TASKS = [head.partition("(")[0] for head in BODIES]
# Runs each file as `python file.py` would, and prints the tasks that are then right.
PLAIN_PYTHON = """
import io, json, math, os, sys, time, types, numpy

X, w = numpy.array([[1.0], [-1.0]]), numpy.array([math.log(3)])
CASES = {
    "sigmoid": (([math.log(3), -1000.0],), [0.75, 0]),
    "predict_proba": ((X, w, 0), [0.75, 0.25]),
    "log_loss": ((numpy.array([1, 0]), numpy.array([0.5, 0.5])), math.log(2)),
    "predict": ((X, w, 0), [1, 0]),
}
for source in json.load(sys.stdin):
    outlet, inlet = os.pipe()
    if os.fork() == 0:
        sys.stdin, time.sleep = io.StringIO(), abs
        sys.stdout = sys.stderr = io.StringIO()
        sys.modules.update(matplotlib=None, sklearn=None, __main__=types.ModuleType("__main__"))
        names, close = vars(sys.modules["__main__"]), numpy.allclose
        try:
            exec(source, names)
            for task, (arguments, expected) in CASES.items():
                try:
                    if close(names[task](*arguments), expected):
                        os.write(inlet, f"{task} ".encode())
                except Exception:
                    pass
        finally:
            os._exit(0)
    os.close(inlet)
    os.wait()
    print(os.read(outlet, 999).decode(), flush=True)
    os.close(outlet)
"""


def right_in_plain_python(sources, folder):
    command = [sys.executable, "-c", PLAIN_PYTHON]
    done = subprocess.run(
        command, input=json.dumps(sources), text=True, capture_output=True, cwd=folder, check=True
    )
    return [set(line.split()) for line in done.stdout.splitlines()]


@pytest.mark.parametrize(
    "seeds",
    [range(80), pytest.param(range(80, 2000), marks=pytest.mark.sweep)],
    ids=["few", "many"],
)
def test_only_the_slip_costs_marks(grade_class, tmp_path, seeds):
    files = {f"s{seed}": generate(seed) for seed in seeds}
    clean = right_in_plain_python([each.clean for each in files.values()], tmp_path)
    assert clean == [set(TASKS)] * len(files)
    as_written = right_in_plain_python([each.source for each in files.values()], tmp_path)
    assert sum(map(bool, as_written)) > len(files) / 20

    graded = grade_class(tmp_path, {name: each.source for name, each in files.items()}, "-e", "03")
    differing = {}
    for (name, file), by_python in zip(files.items(), as_written, strict=True):
        passed = {task for task in TASKS if graded[name][task]["status"] == "passed"}
        if not (by_python <= passed == set(TASKS) - {file.slipped}):
            differing[name] = set(TASKS) - passed
    assert differing == {}


@pytest.mark.parametrize(
    "seeds", [range(25), pytest.param(range(25, 400), marks=pytest.mark.sweep)], ids=["few", "many"]
)
def test_the_visible_checks_read_a_file_as_the_batch_does(answers, tmp_path, monkeypatch, seeds):
    monkeypatch.chdir(tmp_path)
    exercise, differing = answers.exercise, {}
    for seed in seeds:
        file = generate(seed)
        run_visible_suite(run := SuiteRun(exercise, tmp_path / "logistic.py", file.source), TASKS)
        # With no reference at hand, a slip also fails the tasks that call it.
        first = next((each.task for each in progress_of(run).tasks if each.state != "done"), "")
        if first != file.slipped:
            differing[seed] = first
    assert differing == {}
    assert list(tmp_path.iterdir()) == []
