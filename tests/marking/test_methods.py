"""Methods as tasks, and forbidden calls: one mistake costs once, in the batch and under pytest."""

from typing import NamedTuple

import numpy as np
import pytest

from grader.checks.isolated import run_visible_suite
from grader.checks.suite_run import SuiteRun
from grader.checks.summary import progress_of
from grader.verdicts.sentences import say
from tests.support.layers import LAYERS, changed, grade_layers

MEAN, SCALE, SELF = "self.mean_ = X.mean(axis=0)", "self.scale_ = spread(X)", "return self\n"
SPREAD = "np.sqrt(((X - X.mean(axis=0)) ** 2).mean(axis=0))"
TRANSFORM = "return self.width * (X - self.mean_) / self.scale_"
FIT = f"{MEAN}\n        {SCALE}\n        {SELF}"
TODO = "raise NotImplementedError\n"
IMPORT = "import numpy as np\n"
OWN_CACHE = changed("self._kept = x", "self.seen = x", "2 * self._kept", "2 * self.seen")
SAME_NAME = changed("self._kept = x", "self._kept = 2 * x", "2 * self._kept", "self._kept")
REPLACES_METHOD = changed(SCALE, f"{SCALE}; self.transform = 1")
SCALER = LAYERS[LAYERS.index("class Scaler") : LAYERS.index("class Layer")]
HELPERS = """\
    @property
    def _factor(self):
        return self.width / self.scale_

    @staticmethod
    def _centred(X, mean):
        return X - mean

    def transform("""


class Case(NamedTuple):
    source: str
    loser: str = ""
    words: str = ""  # Of its message or its advice.


def spread_as(body, top=""):
    return changed(SPREAD, body, IMPORT, f"{IMPORT}{top}\n")


def forbidden(body, top="", name="numpy.std"):
    return Case(spread_as(body, top), "spread", f"this task forbids ({name})")


CASES = {
    "reference": Case(LAYERS),
    "own-cache": Case(OWN_CACHE),
    "own-meaning": Case(SAME_NAME),
    "helpers": Case(
        changed(
            "    def transform(", HELPERS,
            TRANSFORM, "return self._centred(X, self.mean_) * self._factor",
        )
    ),
    "own-base": Case(
        changed(
            "class Scaler:", "class Base:",
            "    def transform(", "class Scaler(Base):\n    def transform(",
        )
    ),
    "dataclass": Case(
        changed(
            "class Scaler:", "import dataclasses\n@dataclasses.dataclass\nclass Scaler:",
            "def __init__(self, width=1):\n        self.width = width", "width: int = 1",
        )
    ),
    "keeps-argument": Case(changed(SCALE, f"{SCALE}; self.rows = X")),
    "leftover-class": Case(LAYERS + changed(FIT, TODO, TRANSFORM, TODO, source=SCALER)),
    "scratch": Case(LAYERS + "m = Scaler().fit(1)\nScaler.transform = lambda self, X: X\n"),
    "attached": Case(
        changed(TRANSFORM, TODO)
        + f"def go(self, X):\n    {TRANSFORM}\nsetattr(Scaler, 'transform', go)\n"
    ),
    "stray-print": Case(changed("    def transform(", "print(1)\n    def transform(")),
    "stray-indent": Case(changed("class Layer:", " print(1)\n    print('\nclass Layer:")),
    "class-scratch": Case(changed("    def transform(", "    print(nothing)\n    def transform(")),
    "no-fit": Case(changed(FIT, TODO), "Scaler.fit", "Not written"),
    "tried-stub": Case(changed(FIT, TODO) + "Scaler().fit(1)\n", "Scaler.fit", "Not written"),
    "wrong-fit": Case(changed(MEAN, f"{MEAN} * 2"), "Scaler.fit", "`mean_` is exactly twice"),
    "hanging": Case(changed(SELF, "while self.width: self.n = 1\n"), "Scaler.fit", "time limit"),
    "no-return": Case(changed(SELF, "\n"), "Scaler.fit", "`return self`"),
    "local": Case(changed(SCALE, "scale_ = spread(X)"), "Scaler.fit", "write `self.scale_`"),
    "bare-name": Case(changed("self.width * ", "width * "), "Scaler.transform", "`self.width`"),
    "misspelt": Case(changed("/ self.scale_", "/ self.scale"), "Scaler.transform", ".scale_`?"),
    "unstored": Case(changed("/ self.scale_", "/ self.ruler"), "Scaler.transform", "Nothing has"),
    "no-self": Case(changed("transform(self, X)", "transform(X)"), "Scaler.transform", "be `self`"),
    "shared": Case(
        changed(MEAN, "Scaler.mean_ = X.mean(axis=0)"), "Scaler.fit", "`Scaler.mean_`, which"
    ),
    "in-place": Case(changed(SELF, f"X -= 1; {SELF}"), "Scaler.fit", "changes one of its"),
    "slip": Case(changed("X - self.mean_", "X + self.mean_"), "Scaler.transform", "small change"),
    "colon": Case(changed("fit(self, X):", "fit(self, X)"), "Scaler.fit", "SyntaxError"),
    "bracket": Case(changed("= spread(X)", "= spread(X"), "Scaler.fit", "SyntaxError"),
    "break": Case(changed(SELF, "break\n"), "Scaler.fit", "SyntaxError"),
    "indent": Case(changed(SCALE, f" {SCALE}"), "Scaler.fit", "SyntaxError"),
    "dedent": Case(changed(f"    {SCALE}", SCALE), "Scaler.fit", "SyntaxError"),
    "default": Case(changed("fit(self, X)", "fit(self, X, n=N)"), "Scaler.fit", "NameError"),
    "renamed": Case(changed("def fit(", "def fitt("), "Scaler.fit", "`Scaler.fitt` meant"),
    "dedented": Case(changed("    def transform(", "def transform("), "Scaler.transform", "Indent"),
    "no-init": Case(changed("self.layers = layers", TODO), "Chain.__init__", "Not written"),
    "no-forward": Case(changed("self._kept = x", TODO), "Square.forward", "Not written"),
    "wrong-forward": Case(changed("x**2", "x**3", source=OWN_CACHE), "Square.forward"),
    "wrong-forward-2": Case(changed("x**2", "x**3", source=SAME_NAME), "Square.forward"),
    "wrong-cache": Case(changed("_kept = x", "_kept = -x", "x**2", "x**3"), "Square.forward"),
    "wrong-backward": Case(changed("2 * self.", "self.", source=OWN_CACHE), "Square.backward"),
    "wrong-backward-2": Case(changed("* gradient", "", source=SAME_NAME), "Square.backward"),
    # `spread` may take a root, and `fit` may not. NumPy's `corrcoef` calls `cov`.
    "by-numpy": Case(spread_as(f"{SPREAD} * np.corrcoef(X.T)[0, 0]")),
    "at-load": Case(spread_as(f"{SPREAD} + ZERO", "ZERO = np.std([1, 1])")),
    "elsewhere": Case(changed("/ self.scale_", "/ self.scale_ + np.std([1, 1])")),
    "direct": forbidden("np.std(X, axis=0)"),
    "from": forbidden("f(X, axis=0)", "from numpy import std as f"),
    "star": forbidden("std(X, axis=0)", "from numpy import *"),
    "getattr": forbidden("getattr(np, 'st' + 'd')(X, axis=0)"),
    "submodule": forbidden("np._core.fromnumeric.std(X, axis=0)"),
    "dynamic": forbidden("__import__('numpy', fromlist=['std']).std(X, axis=0)"),
    "modules": forbidden("sys.modules['numpy'].std(X, axis=0)", "import sys"),
    "helper": forbidden("f(X)", "def f(X, g=np.std): return g(X, axis=0)"),
    "handed": forbidden("np.apply_along_axis(np.std, 0, X)"),
    "wrapped": forbidden("np.std.__wrapped__(X, axis=0)"),
    "caught": forbidden(f"f(X) or {SPREAD}", "def f(X):\n try: np.std(X)\n except: pass"),
    "ufunc": forbidden("np.hypot.reduce(X - X.mean(0)) / len(X) ** 0.5", name="numpy.hypot"),
    "method": forbidden("X.std(axis=0)", name="numpy.ndarray.std"),
    "builtin": Case(changed(SELF, f"sorted([]); {SELF}"), "Scaler.fit", "builtins.sorted"),
    "classmethod": Case(
        changed(SELF, f"np.polynomial.Polynomial.fit([0, 1], [0, 1], 1); {SELF}"),
        "Scaler.fit",
        "numpy.polynomial.Polynomial.fit",
    ),
}  # fmt: skip
QUICK = ("attached", "no-fit", "no-return", "shared", "colon", "by-numpy", "helper", "method")


@pytest.fixture(scope="module")
def results(built_layers, python_m, tmp_path_factory):
    sources = {name: case.source for name, case in CASES.items()}
    sources["replaces-method"] = REPLACES_METHOD
    return grade_layers(python_m, built_layers, tmp_path_factory.mktemp("methods"), sources)


@pytest.mark.parametrize("name", CASES)
def test_the_batch_charges_a_mistake_once_and_names_it(results, name):
    case, tasks = CASES[name], results[name]["tasks"]
    losers = {task: each for task, each in tasks.items() if each["score"] < each["max_score"]}
    assert list(losers) == [case.loser] * bool(case.loser), losers
    for loser in losers.values():
        assert case.words in f"{loser['message']} {loser.get('advice')}"


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[] if n in QUICK else pytest.mark.sweep) for n in CASES]
)
def test_the_visible_checks_point_at_the_same_task(built_layers, name):
    case = CASES[name]
    run = SuiteRun(built_layers, built_layers.work, case.source)
    run_visible_suite(run, built_layers.task_names)
    progress = progress_of(run)
    assert len(progress.tasks) == len(built_layers.tasks)
    assert progress.next_task == (case.loser or None)
    if failure := progress.failure:
        (row,) = (each for each in progress.tasks if each.task == case.loser)
        assert case.words in say([*row.verdicts, failure.advice])


def test_an_attribute_that_replaces_a_method_is_named(built_layers, results):
    tasks = results["replaces-method"]["tasks"]
    assert [task for task, each in tasks.items() if each["status"] != "passed"] == ["Scaler.fit"]
    run = SuiteRun(built_layers, built_layers.work, REPLACES_METHOD)
    run_visible_suite(run, built_layers.task_names)
    assert "replaces the method `transform`" in say([progress_of(run).failure.advice])


def test_a_failing_call_is_shown_as_code(results):
    example = results["wrong-backward"]["tasks"]["Square.backward"]["example"]
    width = example.index("square = Square()")
    rows = [(line[:width].strip(), line[width:]) for line in example.splitlines()]
    variables = [f"{label} {text}" for label, text in rows if label.endswith("=")]
    *steps, last = [text for label, text in rows if label in ("call", "")]
    names = {"array": np.array}
    exec("\n".join([CASES["wrong-backward"].source, *variables, *steps]), names)
    assert eval(last, names) == pytest.approx(eval(dict(rows)["result"], names), abs=1e-5)


@pytest.mark.sweep
def test_webassembly_gives_the_same_scores_and_words(built_layers, python_m, results, tmp_path):
    names = ("no-init", "colon", "wrong-backward-2", "local", "by-numpy", "star", "modules")
    names += ("ufunc", "method", "classmethod", "builtin", "caught")
    sources = {name: CASES[name].source for name in names}
    graded = grade_layers(python_m, built_layers, tmp_path, sources, "--sandbox=wasm")
    for name, result in graded.items():
        assert result["score"] == results[name]["score"], name
        if loser := CASES[name].loser:
            assert CASES[name].words in result["tasks"][loser]["message"]
