"""A limit on CPU time for code that runs in this process, on any operating system."""

import ctypes
import sys
import threading
import time
from collections.abc import Callable
from typing import TypeVar

from grader.runner.faults import TimeIsUp

T = TypeVar("T")
TICK = 0.05


def within(seconds: float, action: Callable[[], T]) -> T:
    """Run `action`, raising TimeIsUp inside it, again and again, once it has used `seconds`."""
    running = True
    finished = threading.Event()
    thread = threading.get_ident()
    deadline = time.process_time() + seconds

    def watch() -> None:
        while not finished.wait(TICK):
            if time.process_time() > deadline and not _is_being_debugged(thread) and running:
                raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
                raise_in(ctypes.c_ulong(thread), ctypes.py_object(TimeIsUp))

    threading.Thread(target=watch, daemon=True).start()
    try:
        return action()
    finally:
        running = False  # First, because no other thread can cut in before a plain assignment.
        finished.set()


def _is_being_debugged(thread: int) -> bool:
    # Notebook kernels always import their debugger, so its presence says nothing there.
    if "pydevd" in sys.modules and "ipykernel" not in sys.modules:
        return True
    frame = sys._current_frames().get(thread)
    while frame is not None:
        tracer = getattr(frame.f_trace, "__module__", None)
        if "bdb" in (tracer, frame.f_globals.get("__name__")):
            return True
        frame = frame.f_back
    return False
