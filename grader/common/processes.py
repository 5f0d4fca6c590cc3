"""How many processes are worth starting, and how one of them avoids outliving its parent."""

import os
import threading
from collections.abc import Callable


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def exit_with_parent(wait_for_parent: Callable[[], object] | None = None) -> None:
    """End this process once that returns. A child of `multiprocessing` needs no argument."""

    def watch() -> None:
        (wait_for_parent or _join_parent)()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _join_parent() -> None:
    from multiprocessing import parent_process

    parent = parent_process()
    assert parent is not None
    parent.join()
