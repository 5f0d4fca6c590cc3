"""A hash of all that decides an exercise's grades, so that unchanged work is not regraded."""

import hashlib
from functools import cache

from grader.common.files import digest_of
from grader.course.catalog import PACKAGE, Exercise
from grader.course.files import files_below, suite_files
from grader.marking.jobs import Setup

_ENGINE = ("source", "runner", "checks", "sandbox", "marking")


def fingerprint(exercise: Exercise, setup: Setup) -> str:
    # Of the manifest only the rules count, so that mending a hint regrades nobody.
    tasks = [(t.name, t.points, t.seconds, t.forbid) for t in exercise.manifest.tasks]
    paths = [path for path in suite_files(exercise) if path != exercise.manifest_file]
    confined = setup.sandbox != "none"  # Both sandboxes give the same grades.
    settings = (
        tasks,
        exercise.libraries,
        setup.seed,
        confined,
        float(setup.time_factor),
        setup.memory_mb,
    )
    return hashlib.sha256(repr((settings, engine_version(), digest_of(paths))).encode()).hexdigest()


@cache
def engine_version() -> str:
    return digest_of(path for package in _ENGINE for path in files_below(PACKAGE / package))
