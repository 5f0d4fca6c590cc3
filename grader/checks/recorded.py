"""`recorded.json`: what students need from the solutions, with no solution in it."""

import msgspec

from grader.checks.diagnosis import Sketch, Symptoms
from grader.course.work import RecordedStub


class Value(msgspec.Struct, frozen=True):
    """What the reference returned for one call in the visible suite."""

    arguments: Sketch
    result: bytes


class Recorded(RecordedStub, frozen=True):
    values: dict[str, Value] = msgspec.field(default_factory=dict)
    symptoms: dict[str, list[Symptoms]] = msgspec.field(default_factory=dict)  # By task.
