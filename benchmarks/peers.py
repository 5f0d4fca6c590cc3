"""nbgrader, Otter and plain pytest, each set up to grade a sample with the shipped hidden suite.

Each function does the set-up, which nobody times, and returns a `Peer`. Time its `run`, then ask
for its `scores`. A task earns all its points if all its checks pass, and otherwise none, so a
peer's scores equal ours on right answers and are never above ours.

Every peer gets compiled bytecode, one BLAS thread and one pytest session for each submission.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.peer_session import OPTIONS, passed_in
from grader.common.files import write_whole
from grader.course.catalog import PACKAGE, Exercise
from grader.handouts.notebook import Cell, as_json
from grader.integrations.nbgrader.course import cell_metadata

Sample = Sequence[tuple[str, str]]  # Each student's id and source.
Scores = dict[str, dict[str, float]]  # By student, then by task.
Command = list[str]

_NBGRADER_CONFIG = """\
c = get_config()
c.Application.log_level = "ERROR"
c.Execute.timeout = 600
c.Execute.shutdown_kernel = "immediate"
"""
_OTTER_CASE = """
@test_case(name={task!r}, points={points!r})
def test_{task}(In):
    assert {task!r} in passed_tasks({suite!r}, {seed}, In[2])  # In[1] is Otter's own cell.
"""
# This is below `otter run` and `grade_submission`, which also unzip an autograder for each student.
_OTTER_DRIVER = """\
import json, pathlib
from otter.execute import grade_notebook

scores = {}
for path in sorted(pathlib.Path("answers").glob("*.py")):
    results = grade_notebook(str(path), script=True, test_dir="tests", tests_glob=["tests/all.py"])
    scores[path.stem] = {
        each.test_case.name: each.test_case.points * each.passed
        for each in results.get_result("all").test_case_results
    }
pathlib.Path("scores.json").write_text(json.dumps(scores))
"""


@dataclass(frozen=True)
class Peer:
    """Commands run in `folder`, with `environment`. A step may be run again."""

    folder: Path
    environment: dict[str, str]
    steps: dict[str, list[Command]]  # In the order in which they must run.
    scores: Callable[[], Scores]
    good_statuses: tuple[int, ...] = (0,)

    def run(self, step: str) -> None:
        """Run one step's commands in turn, with the output of each in `<step>-<number>.log`."""
        for number, command in enumerate(self.steps[step]):
            log = self.folder / f"{step}-{number}.log"
            _execute(command, self.folder, self.environment, log, self.good_statuses)


def nbgrader(exercise: Exercise, seed: int, sample: Sample, scratch: Path) -> Peer:
    """The steps are `autograde` and `generate_feedback`, one invocation each."""
    folder, name = scratch.resolve() / "nbgrader", exercise.name
    environment = _prepare(Path(sys.executable), exercise, folder)
    command = [sys.executable, "-m", "nbgrader"]
    write_whole(folder / "nbgrader_config.py", _NBGRADER_CONFIG.encode())
    write_whole(folder / "source" / name / f"{name}.ipynb", _notebook(exercise, seed, "pass"))
    generate = [*command, "generate_assignment", name, "--force"]
    _execute(generate, folder, environment, folder / "set-up.log")
    for student, source in sample:
        path = folder / "submitted" / student / name / f"{name}.ipynb"
        write_whole(path, _notebook(exercise, seed, source))

    def scores() -> Scores:
        from nbgrader.api import Gradebook

        with Gradebook(f"sqlite:///{folder / 'gradebook.db'}") as book:
            return {
                student: {
                    task: book.find_grade(f"grade_{task}", name, name, student).auto_score
                    for task in exercise.task_names
                }
                for student, _ in sample
            }

    steps = ("autograde", "generate_feedback")
    commands = {step: [[*command, step, name, "--force"]] for step in steps}
    return Peer(folder, environment, commands, scores)


def otter(exercise: Exercise, seed: int, sample: Sample, scratch: Path, python: Path) -> Peer:
    """The one step is `grade`: one process, which starts a kernel for each student.

    `python` has otter-grader, ipykernel, msgspec, pytest and scikit-learn, but need not have us.
    """
    folder = scratch.resolve() / "otter"
    environment = _prepare(python, exercise, folder)
    _write_answers(folder, sample)
    tests = (
        "from otter.test_files import test_case\n"
        "from benchmarks.peer_session import passed_tasks\n\n"
        'OK_FORMAT, name = False, "all"\n'
    )
    for task in exercise.tasks:
        suite = str(exercise.hidden_suite)
        tests += _OTTER_CASE.format(task=task.name, points=task.points, suite=suite, seed=seed)
    write_whole(folder / "tests" / "all.py", tests.encode())

    def scores() -> Scores:
        written = json.loads((folder / "scores.json").read_bytes())
        return {student: written[student] for student, _ in sample}

    return Peer(folder, environment, {"grade": [[str(python), "-c", _OTTER_DRIVER]]}, scores)


def pytest_each(exercise: Exercise, seed: int, sample: Sample, scratch: Path) -> Peer:
    """The one step is `grade`: a pytest process for each student."""
    folder = scratch.resolve() / "pytest"
    environment = _prepare(Path(sys.executable), exercise, folder)
    commands = [
        [*_pytest(Path(sys.executable), exercise), f"--answer={answer}", f"--seed={seed}"]
        for answer in _write_answers(folder, sample)
    ]

    def scores() -> Scores:
        logs = (folder / f"grade-{number}.log" for number in range(len(sample)))
        passed = (passed_in(log.read_text(encoding="utf-8", errors="replace")) for log in logs)
        return {
            student: {task.name: task.points * (task.name in names) for task in exercise.tasks}
            for (student, _), names in zip(sample, passed, strict=True)
        }

    return Peer(folder, environment, {"grade": commands}, scores, good_statuses=(0, 1))


def _prepare(python: Path, exercise: Exercise, folder: Path) -> dict[str, str]:
    """Run the suite once, to prove that this Python can and to leave its bytecode behind."""
    environment = os.environ | {
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
        "PATH": os.pathsep.join([str(python.parent), os.environ.get("PATH", "")]),
        "PYTHONPATH": os.pathsep.join(dict.fromkeys(map(str, (PACKAGE.parent, exercise.root)))),
    }
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    folder.mkdir(parents=True, exist_ok=True)
    _execute(_pytest(python, exercise), folder, environment, folder / "set-up.log")
    return environment


def _pytest(python: Path, exercise: Exercise) -> Command:
    return [str(python), "-m", "pytest", str(exercise.hidden_suite), *OPTIONS]


def _notebook(exercise: Exercise, seed: int, source: str) -> bytes:
    """The answer in one cell and a graded cell for each task, with no lesson to render."""
    cells = [Cell("answer", source)]
    metadata: list[dict[str, Any]] = [cell_metadata("answer", answer=True)]
    for task in exercise.tasks:
        check = (
            "from benchmarks.peer_session import passed_tasks\n\n"
            f"{task.points} * ({task.name!r} in "
            f"passed_tasks({str(exercise.hidden_suite)!r}, {seed}, In[1]))"
        )
        cells.append(Cell("check", check))
        metadata.append(cell_metadata(f"grade_{task.name}", points=task.points))
    return as_json(exercise, cells, metadata)


def _write_answers(folder: Path, sample: Sample) -> list[Path]:
    paths = [folder / "answers" / f"{student}.py" for student, _ in sample]
    for path, (_, source) in zip(paths, sample, strict=True):
        write_whole(path, source.encode())
    return paths


def _execute(
    command: Command,
    folder: Path,
    environment: dict[str, str],
    log: Path,
    good_statuses: tuple[int, ...] = (0,),
) -> None:
    with log.open("wb") as output:
        status = subprocess.call(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    if status not in good_statuses:
        tail = log.read_text(encoding="utf-8", errors="replace")[-2000:]
        raise RuntimeError(f"{command[0]} ended with the status {status}. From {log}:\n{tail}")
