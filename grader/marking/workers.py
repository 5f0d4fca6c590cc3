"""Worker processes that lose no job when killed, and that never outlive the grader.

The standard pools either hang or give up all their work when a worker dies.
"""

import multiprocessing
import os
import signal
import sys
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import cast

from grader.common.errors import KataError
from grader.common.processes import exit_with_parent
from grader.marking.jobs import Job, Setup
from grader.marking.marker import Marker
from grader.verdicts.results import ExerciseResult

Files = tuple[Job, ...]  # Of one student.

_TRIES = 3
_FORKS = sys.platform == "linux"  # Elsewhere forking is missing or unsafe.


class Workers:
    def __init__(self, marker: Marker, count: int) -> None:
        self._marker = marker
        self._count = count
        self._processes: dict[Connection, BaseProcess] = {}

    def grade(self, students: Iterator[Files]) -> Iterator[tuple[Job, ExerciseResult]]:
        busy: dict[Connection, Files] = {}
        again: deque[Files] = deque()
        losses: Counter[Files] = Counter()

        def hand_out(worker: Connection | None) -> bool:
            files = again.popleft() if again else next(students, None)
            if files is not None:
                busy[worker := worker or self._hire()] = files
                with suppress(ConnectionError):  # Its death is noticed when we wait for it.
                    worker.send(files)
            return files is not None

        while len(busy) < self._count and hand_out(None):
            pass
        while busy:
            for worker in cast(list[Connection], wait(busy)):
                files = busy.pop(worker)
                try:
                    result = worker.recv()
                except (EOFError, OSError):
                    losses[files] += 1
                    if losses[files] == _TRIES:
                        raise KataError(f"workers keep dying on {files[0].student!r}") from None
                    self._dismiss(worker)
                    again.append(files)
                    hand_out(None)
                    continue
                if isinstance(result, KataError):
                    raise result
                hand_out(worker)
                yield from zip(files, result, strict=True)

    def close(self) -> None:
        for worker in list(self._processes):
            self._dismiss(worker)

    def _hire(self) -> Connection:
        ours, theirs = multiprocessing.Pipe()
        if _FORKS:  # The worker inherits the recorded suites.
            process: BaseProcess = multiprocessing.get_context("fork").Process(
                target=_work, args=(self._marker, theirs)
            )
        else:
            process = multiprocessing.get_context("spawn").Process(
                target=_work, args=(self._marker.setup, theirs)
            )
        process.start()
        theirs.close()
        self._processes[ours] = process
        return ours

    def _dismiss(self, worker: Connection) -> None:
        process = self._processes.pop(worker)
        process.terminate()
        process.join()
        worker.close()


def _work(means: Marker | Setup, grader: Connection) -> None:
    marker = means if isinstance(means, Marker) else Marker(means)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the grader, which then ends us.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    exit_with_parent()
    try:
        while True:
            files = grader.recv()
            try:
                grader.send(marker.mark_together(files))
            except KataError as error:
                grader.send(error)
    except (KeyboardInterrupt, EOFError, ConnectionError):
        marker.close()
        os._exit(0)  # Buffers and files inherited from the grader are not ours to flush.
