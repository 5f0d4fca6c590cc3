"""What is tried again and what is not, and checks that call the student's code directly."""

from contextlib import closing

import numpy as np
import pytest

from grader.common.errors import KataError
from grader.course.catalog import Exercise
from grader.marking.file import mark
from grader.marking.jobs import Job, Setup
from grader.marking.marker import Marker
from grader.marking.suite import record
from grader.runner.messages import Load, Request
from grader.verdicts.sentences import say


@pytest.fixture(scope="module")
def marker():
    with closing(Marker(Setup("", (), 0, time_factor=0.25))) as marker:
        yield marker


def test_an_endless_loop_is_paid_for_once(marker, answers):
    hangs = []

    def start(load):
        runner = marker.start(marker.launchers.proved(), load)
        run = runner.run

        def watched_run(task, requests, seconds):
            ran = run(task, requests, seconds)
            hangs.extend((task, seconds) for each in ran.outcomes if each.fault)
            return ran

        runner.run = watched_run
        return runner

    (suite,) = record([answers.exercise], seed=1)
    mark(suite, answers.with_bodies({"sigmoid": "while True:\n    pass"}), start, time_scale=0.25)
    assert hangs == [("sigmoid", 0.5), ("sigmoid", 0.125)]  # The second finds a line to show.


def test_a_retry_is_sent_no_later_task(answers):
    (suite,) = record([answers.exercise], seed=1)
    sent = suite.reference.stand_ins(("predict_proba",))
    assert [name for name in answers.exercise.task_names if f"def {name}(" in sent] == [
        "sigmoid",
        "predict_proba",
    ]


def add_check(editable, text):
    editable.hidden_suite.write_text(f"{editable.hidden_suite.read_text()}\n\n{text}")


def test_a_check_that_looks_at_results_is_rerun_for_each_student(marker, answers, editable):
    add_check(
        editable,
        "def test_sigmoid_is_exact_at_seven(student, rng):\n"
        "    draw = rng.integers(10**9)\n"
        "    assert draw == FIRST.setdefault('draw', draw)\n"
        "    assert student.sigmoid(7) > 0.999\n\nFIRST = {}\n",
    )
    (suite,) = record([editable], seed=1)
    odd = answers.with_bodies(
        {"sigmoid": "return np.where(np.equal(z, 7), None, 1 / (1 + np.exp(-z)))"}
    )
    statuses = [
        marker.mark_with(suite, each)["sigmoid"].status for each in (answers.reference, odd) * 2
    ]
    assert statuses == ["passed", "failed"] * 2


@pytest.mark.parametrize(
    ("check", "complaint"),
    [
        ("def test_sigmoid_x(student): student.sigmoid.given(0).returns(1)", "test_sigmoid_x"),
        ("def test_sigmoid_x(student): student.sigmoid.given(0)", "says nothing"),
        ("def test_sigmoid_x(student): student.fit()", "may not call fit"),
        ("def test_tanh(student): student.tanh(0)", "test_<task>"),
        ("import a_missing_module", "a_missing_module"),
        (
            "def test_sigmoid_x(student): student.sigmoid.given(0).satisfies(lambda *_: -1)",
            "not True",
        ),
        ("def test_sigmoid_x(student): student.fit.own_result()", "come before sigmoid"),
    ],
)
def test_a_broken_suite_grades_nobody(editable, check, complaint):
    add_check(editable, check)
    with pytest.raises(KataError, match=complaint):
        record([editable], seed=1)


def spin(_):
    while True:
        pass


@pytest.mark.parametrize(
    ("body", "handed", "fault"),
    [
        ("return f(2) + 1", lambda x: x * 10, None),
        ("return f('text', 'too many')", lambda x: x, "exception"),
        ("return f(f)", lambda x: x, "not plain"),
        ("while True: f(1)", lambda x: x, "timeout"),
        ("return f(1)", spin, "timeout"),
        ("return f([0.5] * 10**5)", lambda x: x, "wire"),
        ("return f([1.0] * 9000)", lambda x: np.outer(x, x).sum(), "exception"),
    ],
)
def test_a_handed_function_can_be_called_but_not_abused(marker, body, handed, fault):
    with closing(
        marker.start(marker.launchers.proved(), Load(f"def task(f):\n    {body}", ("task",)))
    ) as runner:
        (outcome,) = runner.run("task", [Request.of([handed], {})], seconds=0.3).outcomes
    assert (outcome.fault and outcome.fault.kind) == fault
    assert fault or outcome.result == bytes([21])


def test_nobody_loses_marks_where_the_reference_would(editable, answers):
    reads_a_file = "import os\nos.stat(np.__file__)\nreturn 1 / (1 + np.exp(-z))"
    editable.reference.write_text(answers.with_bodies({"sigmoid": reads_a_file}))
    job = Job("ada", editable.name, answers.with_bodies({"predict": "return 0"}))
    marker = Marker(Setup(str(editable.root), (editable.name,), seed=1))
    with closing(marker), pytest.raises(KataError, match="even the reference"):
        marker.mark(job)


def test_a_reference_that_breaks_the_import_rule_is_told_so(editable, answers):
    source = answers.with_bodies({"sigmoid": "return expit(z)"})
    editable.reference.write_text(f"from scipy.special import expit\n{source}")
    with pytest.raises(KataError, match=r"not allowed \(scipy.special\)"):
        record([editable], seed=1)


@pytest.mark.parametrize(
    "check",
    [
        "seen = []\n    student.sigmoid.given(7, seen.append).returns(0)\n"
        "    np.testing.assert_equal(seen, [7])",
        "student.sigmoid.given(7, lambda z: SEEN.append(z)).returns(0)\n"
        "    np.testing.assert_equal(SEEN.pop(), 7)\nSEEN = []",
        "student.sigmoid.given(7, abs).satisfies(lambda r, *_: True if r == 0 else np.nan)",
    ],
)
def test_a_check_judges_every_student_however_it_is_written(marker, editable, check):
    def answer(body):
        return f"def sigmoid(z, spy):\n    {body}\n"

    editable.manifest_file.write_text(
        'title = ""\nmodule = "logistic"\n[[task]]\nname = "sigmoid"\npoints = 1'
    )
    editable.reference.write_text(right := answer("spy(z)\n    return 0"))
    editable.hidden_suite.write_text(
        f"import numpy as np\ndef test_sigmoid_x(student):\n    {check}"
    )
    editable.mistakes.unlink()
    (suite,) = record([Exercise(editable.root, editable.name)], seed=1)
    wrong = answer("return 1" if "nan" in check else "spy(z + 1)\n    return 0")
    statuses = [marker.mark_with(suite, each)["sigmoid"].status for each in (right, wrong)]
    assert statuses == ["passed", "failed"]


def test_functions_that_pass_alone_but_crash_together_are_both_named(marker, editable, answers):
    add_check(
        editable,
        "@pytest.mark.edge\ndef test_predict_with_own_weights(student):\n"
        "    X, y = np.array([[-1.0], [1.0]]), np.array([0, 1])\n"
        "    model = student.fit.own_result(X, y, n_iters=3)\n"
        "    student.predict.given(X, model[0], model[1]).returns(y)\n",
    )
    (suite,) = record([editable], seed=1)
    body = suite.reference.body("fit").replace("return w, b", "return list(w), b")
    source = suite.reference.with_bodies(
        {"fit": body, "predict": "    return sigmoid(X @ w.ravel() + b) > threshold"}
    )
    results = marker.mark_with(suite, source)
    assert {task for task, each in results.items() if each.status != "passed"} == {"fit"}
    assert "your `predict` fails" in say(results["fit"].verdicts)


def test_a_later_version_that_does_worse_is_named_and_reruns_only_what_it_touches(marker, answers):
    ran = []

    def start(load):
        runner = marker.start(marker.launchers.proved(), load)
        run = runner.run
        runner.run = lambda task, *rest: ran.append(task) or run(task, *rest)
        return runner

    (suite,) = record([answers.exercise], seed=1)
    source = answers.with_bodies({}) + "\ndef log_loss(y, p):\n    return 0.0\n"
    result = mark(suite, source, start)["log_loss"]
    assert result.status == "passed"
    assert f"Line {source.count(chr(10)) - 1} defines it again" in say(result.verdicts)
    assert ran.count("log_loss") > 1 == ran.count("fit")


def test_a_confined_child_explains_its_exception(marker, answers):
    (suite,) = record([answers.exercise], seed=1)
    source = answers.with_bodies({"log_loss": "if not y:\n    return 0\nreturn p.sum()"})
    assert "`y` is a whole array" in say([marker.mark_with(suite, source)["log_loss"].advice])
