"""Build a Gradescope autograder: a zip that carries the grader and the chosen exercises."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader.common.files import contents, write_zip
from grader.common.text import some
from grader.course.catalog import PACKAGE, Course, Exercise
from grader.course.files import files_below, suite_files
from grader.gradebook.grades import HandMark
from grader.gradebook.items import graded_items
from grader.gradebook.policy import Policy, Terms
from grader.integrations.gradescope.autograder import SETTINGS, AutograderSettings
from grader.integrations.released import released_notebooks
from grader.verdicts.results import points

SCRIPTS = Path(__file__).with_name("scripts")


def export_gradescope(
    course: Course,
    exercises: Sequence[Exercise],
    policy: Policy,
    seed: int,
    target: Path,
    *,
    confined: bool,
    marks: dict[str, HandMark],
) -> list[str]:
    weights = {each.name: policy.exercises.get(each.name, Terms()).weight for each in exercises}
    whole = {k for k, each in policy.assignments.items() if {*each.exercises} <= weights.keys()}
    items = tuple(
        e for e in graded_items(policy, weights).values() if e.question.assignment in whole
    )
    marks = {key: replace(mark, place="") for key, mark in marks.items() if items}
    questions = tuple(policy.written()) if items else ()
    notebooks = dict(zip(weights, map(released_notebooks(course, policy), weights), strict=True))
    settings = AutograderSettings(
        weights, seed, policy.limits, confined, items, marks, questions, notebooks
    )
    written = {
        SETTINGS: msgspec.json.encode(settings).decode(),
        "requirements.txt": "".join(f"{line}\n" for line in _requirements()),
        ".python-version": f"{sys.version_info.major}.{sys.version_info.minor}\n",
        # Read as text, so that a checkout with Windows's line ends still gives working scripts.
        **{path.name: path.read_text(encoding="utf-8") for path in files_below(SCRIPTS)},
    }
    kit = (path for path in files_below(PACKAGE) if not path.is_relative_to(PACKAGE / "bundled"))
    # Every manifest, so that a file for another exercise is not mistaken for one of these.
    paths = [each.manifest_file for each in course.exercises]
    paths += [path for exercise in exercises for path in suite_files(exercise)]
    files = contents(kit, PACKAGE.parent) | contents(paths, course.root)
    files |= {name: text.encode() for name, text in written.items()}
    write_zip(target, files.items(), kind="autograder")

    total = sum(weights[each.name] * each.points for each in exercises)
    total = points(total + sum(each.max_score for each in items))
    report = [
        f"Wrote {target}, for {some(list(weights))}. It holds solutions: keep it from students.",
        f"In Gradescope, upload it as the autograder, and set its points to {total:g}.",
    ]
    if items:
        report.append(
            "It shows the marks by hand that have been read so far. After reading more, build and "
            'upload it again, and choose "Regrade All Submissions".'
        )
    if any(policy.exceptions.values()) or any(map(policy.due, weights)):
        report.append(
            "It applies no deadline, override, bonus or excuse. For those, run `grader grade` "
            "on the submissions that Gradescope exports."
        )
    return report


def _requirements() -> Iterator[str]:
    """The versions installed here, so that Gradescope's scores are the same as ours."""
    for requirement in metadata.requires("mlkata") or ():
        if "extra ==" not in requirement:
            name = re.split(r"[^\w.-]", requirement)[0]
            with suppress(metadata.PackageNotFoundError):  # Such as pyseccomp, on a Mac.
                requirement = f"{name}=={metadata.version(name).partition('+')[0]}"
            yield requirement
