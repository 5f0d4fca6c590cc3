"""Before anyone's code runs, show that a child really cannot reach a file or a socket."""

import socket
from contextlib import closing

from grader.common.errors import CannotConfine
from grader.runner.messages import Load, Request
from grader.sandbox.launcher import Launcher
from grader.sandbox.remote import ChildRunner

_PROBES = """
import sys

def read(path):
    return open(path).read(1)

def connect(port):
    return sys.modules["socket"].socket().connect(("127.0.0.1", port))
"""


def prove_confinement(launcher: Launcher) -> None:
    child = ChildRunner(launcher, Load(_PROBES, ("read", "connect")))
    with closing(child), socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        listener.listen()
        if child.loaded.unusable:
            raise CannotConfine("the system does not accept a seccomp filter")
        for probe, target in (("read", __file__), ("connect", listener.getsockname()[1])):
            fault = child.run(probe, [Request.of([target], {})], 5).outcomes[0].fault
            if fault is None or fault.kind != "forbidden":
                raise CannotConfine(f"a test child was not stopped when it tried to {probe}")
