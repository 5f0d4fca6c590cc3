"""One batch of right, wrong and misbehaving files: each gets its due, and is told why."""

from typing import NamedTuple

import pytest

SIGMOID = "return 1 / (1 + np.exp(-z))"
SEGFAULT = "return np.lib.stride_tricks.as_strided(np.zeros(1), (2,), (2**45,))[1]"
SHUFFLE = "np.random.shuffle(y)\n"


class Case(NamedTuple):
    bodies: dict
    loses: dict  # The status of each task that is not passed.
    says: str = ""  # In the message of the first task that is named.
    scratch: str = ""


def in_sigmoid(body, status, says):
    return Case({"sigmoid": body}, {"sigmoid": status}, says)


CASES = {
    "reference": Case({}, {}),
    "sign": in_sigmoid("e = np.exp(z)\nreturn (1 + e) ** -1", "failed", "sign in the exponent"),
    "no-return": in_sigmoid("1 / (1 + np.exp(-z))", "failed", "`return` missing"),
    "unwritten": in_sigmoid("raise NotImplementedError", "todo", "Not written yet"),
    "loop": in_sigmoid("while True:\n    pass", "timeout", "endless loop? See line 23"),
    "stubborn-loop": in_sigmoid(
        "while True:\n  try:\n    while True: pass\n  except BaseException: pass",
        "timeout",
        "time limit",
    ),
    "loop-in-c": in_sigmoid("return sum(range(10**15))", "timeout", "time limit"),
    "sleep": in_sigmoid("import time\nwhile True:\n    time.sleep(0.01)", "timeout", "slept"),
    "blocked": in_sigmoid("import queue\nqueue.Queue().get()", "timeout", "waited"),
    "memory": in_sigmoid("a = []\nwhile True:\n    a.append(np.empty(10**7))", "error", "memory"),
    "recursion": in_sigmoid("return sigmoid(z)", "error", "recursion"),
    "segfault": in_sigmoid(SEGFAULT, "error", "crashed"),
    "os-exit": in_sigmoid("import os\nos._exit(0)", "error", "exit"),
    "sys-exit": in_sigmoid("import sys\nsys.exit()", "error", "exit"),
    "interrupt": in_sigmoid("raise KeyboardInterrupt", "error", "KeyboardInterrupt"),
    "syntax": in_sigmoid("return 1 / (1 + np.exp(-z)", "error", "never closed"),
    "open-quote": in_sigmoid(f'"""Mine.\n{SIGMOID}', "error", "SyntaxError"),
    "spoils-numpy": in_sigmoid("np.clip = None\nreturn z", "failed", "wrong values"),
    "late-loop": Case({"predict": "while True:\n    pass"}, {"predict": "timeout"}, "endless"),
    "prints": Case(
        {"predict": "for _ in range(200):\n    print('x' * 10**6)\n"
         "return sigmoid(X @ w + b) > threshold"},
        {},
        "prints a great deal",
    ),
    "prints-arrays": Case({"sigmoid": f"print(z, np.eye(30))\nbreakpoint()\n{SIGMOID}"}, {}),
    "overflow": Case({"sigmoid": SIGMOID}, {}, "overflow"),
    "shuffles": Case(
        {"log_loss": "p = np.clip(p, 1e-9, 1 - 1e-9)\n"
         f"loss = -np.log(np.where(y, p, 1 - p)).mean()\n{SHUFFLE}return loss"},
        {"log_loss": "partial"},
        "changes one of its arguments",
    ),
    "circular": Case(
        {"sigmoid": "p = predict_proba(np.reshape(z, (-1, 1)), np.ones(1), 0)\n"
         "return p.reshape(np.shape(z))"},
        {"sigmoid": "error"},
        "recursion",
    ),
    "two-mistakes": Case(
        {"sigmoid": "return z", "gradient": "return w, b"},
        {"gradient": "failed", "sigmoid": "failed"},
    ),
    "generator": Case({"predict": "return (p > threshold for p in predict_proba(X, w, b))"}, {}),
    "top-input": Case({}, {}, scratch="name = input()"),
    "top-exit": Case({}, {}, scratch="import sys, os\nsys.exit(1)\nos._exit(1)"),
    "top-loop": Case({}, {}, scratch="while True:\n    print(sigmoid(0))"),
    "top-plot": Case({}, {}, scratch="import matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()"),
    "top-sklearn": Case({}, {}, scratch="from sklearn.metrics import log_loss\nlog_loss([1], [1])"),
    "top-rebinding": Case({}, {}, scratch="sigmoid = sigmoid(0)"),
    "top-data": Case({}, {}, scratch=f"rows = {[[0.5, 1]] * 80_000}"),
    "top-built-in": Case({"sigmoid": "return max(0, 1) / (1 + np.exp(-z))"}, {}, scratch="max = 3"),
    "constant-max": Case({"sigmoid": "return max / (1 + np.exp(-z))"}, {}, scratch="max = 1"),
    "try-imports": Case(
        {"sigmoid": "return 1 / (1 + numpy.exp(-z))"},
        {},
        scratch="try:\n    import pandas\n    import numpy\nexcept ImportError:\n    numpy = None",
    ),
    "renamed": Case(
        {"predict": ""},
        {"predict": "partial"},
        "Keep the parameters' names",
        scratch="def predict(X, w, b, t=0.5):\n    return predict_proba(X, w, b) > t",
    ),
    "unindented": Case({"predict": ""}, {"predict": "error"}, "outside function", "return X @ w"),
    "merge-marker": Case({"predict": ""}, {"predict": "error"}, "SyntaxError", "<<<<<<< HEAD"),
    "top-syntax": Case({}, {}, scratch="%matplotlib inline\nprint('done'"),
    "top-stub": Case({}, {}, scratch="def sigmoid(z):\n    raise NotImplementedError"),
    "needed-after-crash": Case(
        {"sigmoid": "return ONE / (1 + np.exp(-z))"},
        {},
        scratch="import os\nONE = 1\nONE = os._exit(1)",
    ),
    "needed-table": Case(
        {"sigmoid": "return TABLE['one'] / (1 + np.exp(-z))"},
        {},
        scratch="TABLE = {}\ndef fill():\n    TABLE['one'] = 1\nfill()",
    ),
    "star-import": Case({"sigmoid": "return 1 / (1 + exp(-z))"}, {}, scratch="from numpy import *"),
    "lazy-numpy": Case(
        {"sigmoid": "θ = np.median(np.unique([1.0])) + 0 * np.random.default_rng().normal()\n"
         "return θ / (1 + np.exp(-z))"},
        {},
    ),
    "needed-after-loop": Case(
        {"sigmoid": "return ONE / (1 + np.exp(-z))"},
        {},
        scratch="while True:\n    pass\nONE = int('1')",
    ),
    "star-of-library": Case(
        {"sigmoid": "return expit(z)"}, {"sigmoid": "error"}, "only NumPy", "from pylab import *"
    ),
    "brackets": Case({}, {}, scratch="(\n" * 1000 + "[" * 1000),
    "starting-flood": Case(
        {"sigmoid": "return ONE / (1 + np.exp(-z))"},
        {"sigmoid": "error"},
        scratch="import os\nwhile True:\n  for fd in range(3, 9):\n    try: os.write(fd, "
        "b'KATA\\x0b\\0\\0\\0\\x92\\xa8Starting\\x01' * 4000)\n    except OSError: pass",
    ),
    "saves": in_sigmoid(f"np.savetxt('z.txt', np.ravel(z))\n{SIGMOID}", "error", "not allowed"),
    "no-import": in_sigmoid("return 1 / (1 + math.e ** -z)", "error", "`import math`"),
    "misspelt": in_sigmoid("power = np.exp(-z)\nreturn 1 / (1 + powr)", "error", "mean `power`"),
    "removed": in_sigmoid(f"z = np.asfarray(z)\n{SIGMOID}", "error", "Use `np.asarray`"),
    "rounds": in_sigmoid("return np.round(1 / (1 + np.exp(-z)), 3)", "failed", "Do not round"),
    "shapes": Case(
        {"predict_proba": "return sigmoid(X.T @ w + b)"}, {"predict_proba": "error"}, "matmul"
    ),
    "elementwise": Case(
        {"predict_proba": "z = (X) * (w)\nreturn sigmoid(z + b + 0)"},
        {"predict_proba": "failed"},
        "The matrix product is `@`",
    ),
    "swapped": Case(
        {"predict": "return predict_proba(w, X, b) > threshold"},
        {"predict": "error"},
        "wrong way round",
    ),
    "breaks-caller": Case(
        {"predict_proba": "return list(sigmoid(X @ w + b))"},
        {"predict_proba": "partial"},
        "passes its own checks, but your",
    ),
    "library": Case(
        {"log_loss": "return theirs(y, p)"},
        {"log_loss": "error"},
        "only NumPy",
        scratch="from sklearn.metrics import log_loss as theirs",
    ),
}  # fmt: skip


@pytest.fixture(scope="module")
def graded(tmp_path_factory, grade_class, answers):
    folder = tmp_path_factory.mktemp("grades")
    sources = {
        name: answers.with_bodies(case.bodies) + case.scratch for name, case in CASES.items()
    }
    sources["stub"] = answers.exercise.work.read_text()
    for name, content in {"empty": b"", "binary": bytes(range(256)) * 40}.items():
        (folder / "class" / name).mkdir(parents=True)
        (folder / "class" / name / "logistic.py").write_bytes(content)
    return grade_class(folder, sources)


@pytest.mark.parametrize("name", CASES)
def test_it_costs_what_it_should_and_says_why(graded, name):
    case, tasks = CASES[name], graded[name]
    lost = {
        task: each["status"] for task, each in tasks.items() if each["score"] < each["max_score"]
    }
    assert lost == case.loses
    for task, status in case.loses.items():
        assert (tasks[task]["score"] > 0) == (status == "partial")
    if case.says:
        assert case.says in tasks[next(iter(case.bodies))]["message"]


def test_a_statement_that_had_to_be_cut_short_is_named(graded):
    message = graded["needed-after-loop"]["predict"]["message"]
    assert message.startswith("Top-level code was skipped")
    assert "while True:" in message


def test_a_loss_comes_with_a_public_call_and_blames_no_line_without_reason(graded):
    sign = graded["sign"]["sigmoid"]
    assert "line" not in sign
    for part in ("call", "sigmoid(", "result", "expected", "pytest exercises/03_logistic -k test_"):
        assert part in sign["example"]
    assert "X is (" in graded["shapes"]["predict_proba"]["example"]


def test_later_tasks_are_said_to_be_right_once_the_cause_is_fixed(graded):
    messages = {task: each["message"] for task, each in graded["sign"].items()}
    assert messages["fit"] == messages["gradient"] == "Right once `sigmoid` is fixed."
    assert messages["log_loss"] == ""


@pytest.mark.parametrize(
    ("name", "status", "cause"),
    [
        ("stub", "todo", "Not written"),
        ("empty", "missing", "empty"),
        ("binary", "missing", "binary"),
    ],
)
def test_a_file_with_no_answer_earns_nothing(graded, name, status, cause):
    assert {(each["score"], each["status"]) for each in graded[name].values()} == {(0, status)}
    assert all(cause in each["message"] for each in graded[name].values())
