"""What marking one file yields. Only `CheckResult.detail` is unfit for students' eyes."""

from typing import Literal

import msgspec

from grader.verdicts.progress import Failure
from grader.verdicts.verdict import Verdict

Status = Literal["passed", "partial", "failed", "error", "timeout", "todo", "missing"]


class CheckResult(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    outcome: Literal["passed", "failed", "not run"]
    edge: bool = False
    detail: str = ""  # Calls, results and expected values, when `Setup.detailed` asks for them.


class TaskResult(msgspec.Struct, frozen=True, omit_defaults=True):
    score: float
    max_score: float
    status: Status
    verdicts: tuple[Verdict, ...] = ()  # What went wrong, or remarks on a pass.
    advice: Verdict | None = None  # From a fixed set, so a class's mistakes can be counted by it.
    line: int | None = None  # In the graded source, from 1.
    replaced: tuple[str, ...] = ()  # Earlier tasks that were swapped for the reference's.
    checks: tuple[CheckResult, ...] = ()  # Left empty on a pass, unless `Setup.detailed`.
    example: Failure | None = None  # A failing call of the visible suite.


# By task name, in the order of the stub.
ExerciseResult = dict[str, TaskResult]


def points(value: float, places: int = 2, *, half_up: bool = True) -> float:
    """Round as at school, a half upwards, and so that 8.0 is written 8."""
    rounded = round(value + 1e-9 * half_up, places)  # As a float, 17.325 is a little less.
    return int(rounded) if rounded == int(rounded) else rounded
