"""`grader watch`, in a real pseudo-terminal."""

import sys

import pexpect
import psutil
import pytest

from tests.support.learner import edit

UNWRITTEN = "raise NotImplementedError"
STUBBORN = (
    "while True:\n    try:\n        while True:\n            z = z + 1\n"
    "    except BaseException:\n        pass"
)


@pytest.fixture
def terminal(learner):
    manifest = learner.work.with_name("exercise.toml")  # So that a loop is soon found out.
    manifest.write_bytes(manifest.read_bytes().replace(b"points = 4", b"points = 4\nseconds = 0.2"))
    with pexpect.spawn(
        sys.executable,
        ["-m", "grader", "watch"],
        cwd=learner.root,
        env=learner.environment | {"NO_COLOR": "1", "TERM": "xterm"},
        encoding="ascii",
        timeout=90,
    ) as terminal:
        assert "Next: write sigmoid" in screen(terminal)
        yield terminal


def screen(terminal):
    terminal.expect_exact("Save to check again.")
    return terminal.before


def children(terminal):
    return psutil.Process(terminal.pid).children()


def test_watch_survives_every_accident_and_moves_on(learner, terminal):
    for body, words in [
        ("return (p +", "SyntaxError"),
        ("while True:\n    pass", "endless loop"),
        (STUBBORN.replace("z", "p"), "endless loop"),
        ("import os\nos.abort()", "crashed Python"),
        ("breakpoint()\nreturn input('[bold]')", "input('[bold]')"),
        ("np.seterr(all='raise')\nprint('\\\\x1b]0;title')", " ]0;title"),
    ]:
        learner.write(log_loss=body, fit=UNWRITTEN)
        said = screen(terminal)
        assert words in said
        assert "4 of 6 done" in said
        assert "Next: fix log_loss" in said

    terminal.sendline("h")
    terminal.expect_exact("Hint 1 of 3")
    learner.write(sigmoid="return 1 / (1 + np.exp(-z))")  # It overflows, which is no error now.
    said = screen(terminal)
    assert "03_logistic passes every visible check" in said
    assert "in exercises/16_kmeans/kmeans.py" in said
    assert "] 6 of " in said

    ours = children(terminal)
    terminal.sendline("q")
    terminal.expect(pexpect.EOF)
    assert terminal.wait() == 0
    assert not still_running(ours)


def test_a_save_cuts_an_endless_loop_short_and_ctrl_c_ends_all(learner, terminal):
    learner.write(sigmoid=f"import os\nos.write(2, b'looping')\n{STUBBORN}", fit=UNWRITTEN)
    terminal.expect("looping")
    learner.write(fit=UNWRITTEN)
    assert "5 of 6 done" in screen(terminal)

    terminal.sendline("n")
    assert "16_kmeans/kmeans.py" in screen(terminal)
    ours = children(terminal)
    terminal.sendintr()
    terminal.expect(pexpect.EOF)
    assert "Traceback" not in terminal.before
    assert not still_running(ours)


def test_watch_follows_a_renamed_file_and_says_what_a_release_changed(learner, terminal):
    edit(learner.work.with_name("recorded.json"), "Squash any", "Squeeze any")
    learner.work = learner.work.rename(learner.work.with_name("mine.py"))
    learner.write(fit=UNWRITTEN)
    said = screen(terminal)
    assert "Next: write fit in exercises/03_logistic/mine.py" in said
    assert '+    """Squeeze any' in said


def still_running(processes):
    _, alive = psutil.wait_procs(processes, timeout=1)
    return [each for each in alive if each.status() != psutil.STATUS_ZOMBIE]
