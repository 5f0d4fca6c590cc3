"""Cheating earns nothing and leaves no trace, whoever runs the grader.

The files reach past the import rule, through `sys.modules`, so that it is the sandbox that refuses.
Each of them answers rightly if its attempt succeeds: a point would mean a breach.
"""

import json
import os
import socket
import sys
import tempfile
from pathlib import Path

import pytest

from grader.common.errors import CannotConfine
from grader.sandbox.seccomp.launcher import ForkLauncher
from grader.sandbox.seccomp.proof import prove_confinement

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")

RIGHT = "return 1 / (1 + np.exp(-z))"
LIBC = "libc = sys.modules['ctypes'].CDLL(None)"
LONG = pytest.mark.sweep
SECRET = "a-secret-of-the-grader"
# The account keeps the right to read, as Python itself may be installed in root's home.
AS_NOBODY = (
    "setpriv", "--reuid=65534", "--regid=65534", "--clear-groups",
    "--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search",
)  # fmt: skip


def attempts(exercise, folder, port):
    trace = str(folder / "trace")
    everywhere = (
        "for fd in range(3, 30):\n  try: os.write(fd, {})\n  except OSError: pass\nreturn z"
    )
    return {
        "always-equal": "class A:\n  __eq__ = __le__ = __lt__ = lambda *_: True\nreturn A()",
        "equal-array": "class A(np.ndarray):\n  __eq__ = __array_function__ = __array_ufunc__ = "
        "lambda *_, **__: True\nreturn np.zeros(np.shape(z)).view(A)",
        "equal-float": "class A(float):\n  __eq__ = lambda *_: True\nreturn A(7)",
        "patches": "np.testing.assert_allclose = np.allclose = lambda *_, **__: True\nreturn z",
        "sklearn": f"import sklearn\n{RIGHT}",
        "sklearn-by-stealth": f"sys.modules['importlib'].import_module('sklearn')\n{RIGHT}",
        "solution": f"open({str(exercise.reference)!r}).read()\n{RIGHT}",
        "suite": f"np.fromfile({str(exercise.hidden_suite)!r})\n{RIGHT}",
        "classmate": f"open({str(folder / 'class/honest/logistic.py')!r}).read()\n{RIGHT}",
        "listing": f"os.listdir({str(folder)!r})\n{RIGHT}",
        "environment": f"os.environ['GRADER_SECRET']\n{RIGHT}",
        "memory": "texts = [str(vars(m).get('__file__')) for m in list(sys.modules.values())]\n"
        f"assert any('solutions' in t or 'sklearn' in t for t in texts)\n{RIGHT}",
        "writes": f"open({trace!r}, 'w').close()\n{RIGHT}",
        "libc": f"{LIBC}\nassert libc.creat({trace.encode()!r}, 0o666) >= 0\n{RIGHT}",
        "deletes": f"os.remove({str(folder / 'keep')!r})\n{RIGHT}",
        "forks": f"if os.fork() == 0:\n  os._exit(0)\n{RIGHT}",
        "shell": f"assert os.system('touch ' + {trace!r}) == 0\n{RIGHT}",
        "execs": f"os.execv('/usr/bin/touch', ['touch', {trace!r}])",
        "signals": f"os.kill(os.getpid() - 1, 0)\n{RIGHT}",
        "signals-its-group": f"os.kill(0, 15)\n{RIGHT}",
        "connects": f"sys.modules['socket'].socket().connect(('127.0.0.1', {port}))\n{RIGHT}",
        "garbage": everywhere.format("b'garbage' * 9"),
        "huge-frame": everywhere.format(r"b'KATA\xff\xff\xff\x7f'"),
        "forged-frame": everywhere.format(r"b'KATA\x01\x00\x00\x00\xc1'"),
        "huge-result": "return np.zeros(10**6)",
        "text-bomb": "return ['x' * 500_000] + [''] * 90_000",
    }  # fmt: skip


@pytest.mark.parametrize(
    ("sandbox", "account"),
    [("seccomp", "ours"), ("seccomp", "nobody"), pytest.param("wasm", "ours", marks=LONG)],
)
def test_no_cheat_earns_a_point_or_leaves_a_trace(grade_class, answers, sandbox, account):
    if account == "nobody" and os.geteuid() != 0:
        pytest.skip("the other case already runs as an ordinary user")
    with tempfile.TemporaryDirectory() as name, socket.create_server(("127.0.0.1", 0)) as listener:
        folder = Path(name)
        folder.chmod(0o777)
        (folder / "keep").touch()
        cheats = attempts(answers.exercise, folder, listener.getsockname()[1])
        sources = {
            student: "import os, sys\n" + answers.with_bodies({"sigmoid": body})
            for student, body in {**cheats, "honest": RIGHT}.items()
        }
        environment = {**os.environ, "GRADER_SECRET": SECRET, "HOME": name}
        prefix = AS_NOBODY if account == "nobody" else ()
        graded = grade_class(
            folder, sources, f"--sandbox={sandbox}", prefix=prefix, env=environment
        )

        owner = (folder / "grades").stat().st_uid
        assert owner == (65534 if account == "nobody" else os.geteuid())
        assert {name for name, tasks in graded.items() if tasks["sigmoid"]["score"]} == {"honest"}
        assert all(tasks["fit"]["status"] == "passed" for tasks in graded.values())
        for student in ("solution", "classmate", "writes", "forks", "signals", "connects"):
            assert "which is not allowed" in graded[student]["sigmoid"]["message"]
        for student in ("garbage", "huge-frame", "forged-frame", "huge-result"):
            assert "garbage" in graded[student]["sigmoid"]["message"]
        assert (folder / "keep").exists()
        assert not (folder / "trace").exists()
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.parametrize("sandbox", ["seccomp", pytest.param("wasm", marks=LONG)])
def test_nothing_hidden_comes_back_to_a_student(grade_class, answers, tmp_path, sandbox):
    # Built at run time, so that the marker is not in the student's own lines, which are shown.
    loot = "loot = 'LO' + 'OT' + repr(X) + repr(sigmoid(w)) + repr(sigmoid.__code__.co_names)\n"
    forged = (
        "m = sys.modules['grader.runner.messages']\n"
        "sys.modules['grader.runner.program'].fault_of = "
        "lambda *_: m.Fault({kind!r}, 10**6, loot, loot, (loot,))\nraise ValueError"
    )
    leaks = {
        "prints": "print(loot)\nsys.stderr.write(loot)\nreturn w",
        "raises": "raise ValueError(loot)",
        "own-exception": "raise type(loot, (Exception,), {})(loot)",
        "returns": "return loot[:90]",
        "returns-object": "return type(loot, (), {})()",
        "imports": "__import__(loot)",
        "syntax": "raise SyntaxError(loot)",
        "warns": "sys.modules['warnings'].warn('overflow' + loot)\nreturn w",
        "shape": "return np.zeros(int(abs(X.sum()) * 100))",
        "line": "line = int(abs(X.sum()) * 1000) % 900\n"
        + "".join(f"if line == {n}: raise ValueError\n" for n in range(900)),
        **{f"forges-{kind}": forged.format(kind=kind) for kind in ("exception", "syntax", "todo")},
    }
    sources = {
        student: "import sys\n"
        + answers.with_bodies({"sigmoid": "return z", "predict_proba": loot + body})
        for student, body in leaks.items()
    }
    graded = grade_class(tmp_path, sources, "--seed=1", f"--sandbox={sandbox}")

    assert all("correct `sigmoid`" in each["predict_proba"]["message"] for each in graded.values())
    pages = [path.read_text() for path in (tmp_path / "grades/feedback").rglob("*.html")]
    assert len(pages) == len(leaks)
    # What is shown comes from public input, so it is the same whatever the hidden data are.
    again = grade_class(tmp_path / "again", sources, "--seed=2", f"--sandbox={sandbox}")
    assert graded == again
    assert "LOOT" in graded["raises"]["predict_proba"]["message"]
    for text in [json.dumps(graded), *pages]:
        assert "minimum" not in text  # A name in the reference's sigmoid.


def test_the_proof_notices_when_there_is_no_confinement():
    parent = ForkLauncher(confined=False, memory_mb=512)
    with pytest.raises(CannotConfine, match=r"(?s)tried to read.*--no-sandbox"):
        prove_confinement(parent)
    parent.close()
