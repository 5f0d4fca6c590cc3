"""A process that ends the grader's children when the grader itself is gone, however it went.

Only Linux can be asked to do that. Each line of input is a child's id, negative once it has ended.
"""

import os
import signal
import sys
from contextlib import suppress


def main() -> None:
    running: set[int] = set()
    for number in map(int, sys.stdin):
        (running.add if number > 0 else running.discard)(abs(number))
    for pid in running:
        with suppress(OSError):
            os.kill(pid, getattr(signal, "SIGKILL", signal.SIGTERM))
