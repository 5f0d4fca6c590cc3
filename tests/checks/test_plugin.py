"""What a student sees."""

import shutil
import subprocess
import sys

import pytest

FOLDER = "exercises/03_logistic"


def run_pytest(folder, *arguments, **options):
    command = [sys.executable, "-m", "pytest", "--disable-plugin-autoload", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, **options)
    return done.returncode, done.stdout + done.stderr


@pytest.fixture
def copy(editable):
    """The exercise as a student has it."""
    shutil.rmtree(editable.root / "solutions")
    return editable


@pytest.mark.parametrize(
    ("inside", "arguments"), [(".", [FOLDER]), (FOLDER, []), (".", ["exercises"])]
)
def test_an_untouched_stub_gives_a_short_list(copy, inside, arguments):
    status, output = run_pytest(copy.root / inside, *arguments)
    assert status == 1
    assert output.count("  to do ") == 6
    assert "Next: write sigmoid" in output
    assert len(output.splitlines()) < 25


def test_the_reference_passes_with_no_solutions_in_sight(copy, answers):
    copy.work.write_text(answers.reference)
    status, output = run_pytest(copy.root, FOLDER)
    assert (status, "6 of 6 done" in output) == (0, True)


def test_one_check_alone_names_a_feeding_calls_arguments_and_guesses_no_mistake(copy, answers):
    copy.work.write_text(answers.with_bodies({"predict": "return np.zeros(len(X))"}))
    _, output = run_pytest(copy.root, FOLDER, "-k", "your_own_fit")
    assert "w =      fit(X, array([0, 1, 0, 1]), n_iters=2)[0]" in output
    assert "raw score" not in output  # That mistake gives all zeros here too.


def test_the_first_failure_is_shown_in_full_with_advice(copy, answers):
    copy.work.write_text(
        answers.with_bodies({"sigmoid": "print('here')\nreturn (1 + np.e**z) ** -1"})
    )
    status, output = run_pytest(copy.root, FOLDER, "-k", "not scikit")
    assert status == 1
    for text in (
        "sigmoid(1.098612)",
        "result     0.25",
        "expected   0.75",
        "def sigmoid(",
        "here",
    ):
        assert text in output
    assert "Check the sign" in output
    assert output.count("It uses sigmoid, so fix that first.") == 4
    assert output.count("  call ") == 1
    assert "grader/" not in output


def test_a_changed_argument_is_named(copy, answers):
    body = "p = sigmoid(X @ w + b)\nw *= 2\nreturn p"
    copy.work.write_text(answers.with_bodies({"predict_proba": body}))
    assert "changed its argument w\n" in run_pytest(copy.root, FOLDER, "-k", "proba")[1]


def test_one_task_can_be_checked_past_a_syntax_error_in_another(copy, answers):
    copy.work.write_text(answers.with_bodies({"fit": "return ("}) + "input()")
    assert run_pytest(copy.root, FOLDER, "-k", "sigmoid")[0] == 0
    assert "never closed" in run_pytest(copy.root, FOLDER, "-k", "fit")[1]


def test_an_endless_loop_ends_with_a_message(copy, answers):
    copy.work.write_text(answers.with_bodies({"sigmoid": "while True: pass"}))
    status, output = run_pytest(copy.root, FOLDER, timeout=120)
    assert status == 1
    assert "Is there an endless loop?" in output
    assert "while True:" in output


def test_the_from_scratch_rule_holds_here_too(copy, answers):
    copy.work.write_text(
        answers.with_bodies({"sigmoid": "import scipy.special as s\nreturn s.expit(z)"})
    )
    assert "only NumPy" in run_pytest(copy.root, FOLDER, "-k", "sigmoid")[1]


@pytest.mark.parametrize("line", ["np.savetxt('z.txt', [1])", "import os\nos.listdir()"])
def test_what_the_batch_forbids_fails_here_too(copy, answers, line):
    copy.work.write_text(answers.with_bodies({"sigmoid": f"{line}\nreturn 1 / (1 + np.exp(-z))"}))
    status, output = run_pytest(copy.root, FOLDER, "-k", "sigmoid")
    assert (status, "a file, a process or the network" in output) == (1, True)
    assert not (copy.root / "z.txt").exists()


def test_an_attribute_is_no_dependency(copy, answers):
    source = answers.with_bodies({"sigmoid": "return z", "log_loss": "return y.mean()"})
    copy.work.write_text(source + "mean = sigmoid(0)\n")
    output = run_pytest(copy.root, FOLDER, "-k", "sigmoid or log_loss")[1]
    assert "broken  log_loss  The result has wrong values." in output


@pytest.mark.parametrize(("line", "options"), [("breakpoint()", []), ("1 / 0", ["--pdb"])])
def test_the_debugger_stops_in_the_students_function(copy, answers, line, options):
    copy.work.write_text(answers.with_bodies({"sigmoid": f"mine = 6 * 7\n{line}\nreturn 0.5"}))
    _, output = run_pytest(copy.root, FOLDER, "-x", *options, input="p mine + 1000\nq\n")
    assert "1042" in output


def test_quitting_the_debugger_ends_the_run_and_blames_nothing(copy, answers):
    copy.work.write_text(answers.with_bodies({"sigmoid": "breakpoint()\nreturn 0.5"}))
    status, output = run_pytest(copy.root, FOLDER, input="q\n")
    assert (status, output.count("(Pdb)"), "broken" in output) == (2, 1, False)


def test_a_task_checked_alone_gets_no_clue_that_an_earlier_one_could_explain(copy, answers):
    copy.work.write_text(
        answers.reference.replace("predict_proba(X, w, b) - y", "y - predict_proba(X, w, b)")
    )
    status, output = run_pytest(copy.root, FOLDER, "-k", "test_predict and not proba")
    assert (status, "gradient" in output, "fails only where" in output) == (1, True, False)


def test_a_hidden_suite_runs_as_plain_pytest(editable):
    assert run_pytest(editable.root, "solutions", "--seed=3")[0] == 0
    status, output = run_pytest(editable.root, "solutions", f"--answer={editable.work}")
    assert (status, "0 of 6 done" in output) == (1, True)
