"""The process in which a `Checker` runs the visible checks, through pytest as a student would."""

import os
import re
from contextlib import suppress
from importlib import import_module

from grader.checks.isolated import run_visible_suite
from grader.checks.suite_run import SuiteRun
from grader.checks.summary import progress_of
from grader.common.errors import KataError
from grader.course.catalog import Exercise
from grader.practice.checker import CheckRequest, Pipe
from grader.runner.messages import Fault


def serve(pipe: Pipe) -> None:
    """Answer each request with its calls as they start and end, then its progress or an error."""
    os.environ["PYTHONBREAKPOINT"] = "0"
    while True:
        request: CheckRequest = pipe.recv()
        run = SuiteRun(request.exercise, request.path, request.source, announce=pipe.send)
        run.accidents = {task: Fault(kind) for task, kind in request.accidents.items()}
        try:
            run_visible_suite(run, request.exercise.task_names)
            pipe.send(progress_of(run))
        except KataError as error:
            pipe.send(error)
        if request.more_to_come:
            _import_ahead(request.exercise)


def _import_ahead(exercise: Exercise) -> None:
    """Pay for scikit-learn while the student is still typing."""
    with suppress(OSError, ImportError):
        suite = exercise.visible_suite.read_bytes()
        for name in re.findall(rb"from (sklearn[\w.]*) import", suite):
            import_module(name.decode())
