"""Pyodide is no boundary, so these files take over Deno's JavaScript, and still get nowhere."""

import json
import socket
from contextlib import closing
from pathlib import Path

import numpy as np
import psutil
import pytest
from platformdirs import user_cache_path

from grader.runner import plain
from grader.runner.messages import Load, Request
from grader.sandbox.choice import open_launcher
from grader.sandbox.remote import ChildRunner
from grader.sandbox.wasm.runtime import HOST
from tests.support.commands import wait_until

pytest.importorskip("deno")

TAKEOVER = """
import sys

def javascript(code):
    return sys.modules["pyodide.code"].run_js(code)

def evaluate(code):
    return eval(code)

def leave_python(code):
    javascript(code)
    del sys.modules["grader.sandbox.child"]._TERMINAL  # So that it raises, and returns to Deno.
"""


@pytest.fixture(scope="module")
def launcher():
    with closing(open_launcher("wasm", memory_mb=512, time_scale=1)) as launcher:
        yield launcher


@pytest.fixture
def child(launcher):
    with closing(ChildRunner(launcher, Load(TAKEOVER, ()), 5)) as child:
        yield child


def outcome(child, task, code, seconds=30):
    return child.run(task, [Request.of([code], {})], seconds).outcomes[0]


def newest_deno():
    children = [each for each in psutil.Process().children() if "deno" in each.name()]
    return max(children, key=psutil.Process.create_time)


def test_it_reaches_nothing_and_leaves_nothing(child, tmp_path):
    canary = tmp_path / "canary.json"
    canary.write_text('"a secret"')
    kept = (tmp_path, HOST.parent, user_cache_path("deno"), Path(newest_deno().cwd()) / "site")
    before = [sorted(folder.rglob("*")) for folder in kept]
    with socket.create_server(("127.0.0.1", 0)) as listener:
        given = {"CANARY": str(canary), "FOLDER": str(tmp_path), "PORT": listener.getsockname()[1]}
        code = "".join(f"const {name} = {json.dumps(value)};" for name, value in given.items())
        code += Path(__file__).with_name("takeover.js").read_text()
        got = outcome(child, "leave_python", f"{{{code}}}; null")

        assert got.fault is None
        attempts = json.loads(got.result)
        assert len(attempts) > 30
        assert [name for name, got_through in attempts.items() if got_through] == ["control"]
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert canary.read_text() == '"a secret"'
    assert [sorted(folder.rglob("*")) for folder in kept] == before


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("for (;;) {}", "timeout"),
        ("Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)", "asleep"),
        ("for (const all = [];;) all.push(new Uint8Array(1e7).fill(1))", "memory"),
        ("Deno.stdout.close(); for (;;) {}", "timeout"),
        ("Deno.exit(0)", "exit"),
    ],
)
def test_it_cannot_outlast_its_limits(child, code, kind):
    process = newest_deno()
    assert outcome(child, "javascript", code, 5 if kind == "memory" else 0.2).fault.kind == kind
    assert not process.is_running()


def test_its_memory_is_watched_between_calls_too(child):
    process = newest_deno()
    later = (
        "Deno.stdin.readSync = () => { for (const all = [];;) all.push(Buffer.alloc(1e7, 1)) }; 1"
    )
    assert outcome(child, "javascript", later).fault is None
    wait_until(lambda: process.status() == psutil.STATUS_ZOMBIE)
    assert outcome(child, "javascript", "1").fault.kind == "memory"


@pytest.mark.sweep
def test_killing_itself_stops_no_batch_and_notes_reach_no_classmate(grade_class, answers, tmp_path):
    run = "import sys\nsys.modules['pyodide.code'].run_js({!r})\nreturn 1 / (1 + np.exp(-z))".format
    bodies = {
        "a": run("globalThis.note = 1; try { localStorage.note = 1 } catch {}"),
        "b": run("if (!globalThis.note && !localStorage.note) throw 1"),
        "c": run("Deno.kill(Deno.pid, 'SIGKILL')"),
        "d": run("1"),
    }
    sources = {name: answers.with_bodies({"sigmoid": body}) for name, body in bodies.items()}
    graded = grade_class(tmp_path, sources, "--sandbox=wasm", "--jobs=1")
    assert [graded[name]["sigmoid"]["score"] > 0 for name in bodies] == [True, False, False, True]


def test_numpy_has_the_names_that_ours_has(child):
    names = plain.decode(outcome(child, "evaluate", "dir(sys.modules['numpy'])").result)
    assert {name for name in dir(np) if name[0] != "_"} - {*names} == set()
