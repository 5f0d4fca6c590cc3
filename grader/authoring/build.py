"""Bring what is derived from the solutions up to date, and never overwrite someone's work."""

from dataclasses import dataclass
from itertools import chain

import msgspec

from grader.checks.compare import Wrong, require_close
from grader.checks.diagnosis import Sketch, Symptoms
from grader.checks.recorded import Recorded, Value
from grader.common.files import write_whole
from grader.course.catalog import Exercise
from grader.course.work import read_recorded
from grader.marking.suite import RecordedSuite
from grader.runner import plain
from grader.source.text import decode


@dataclass(frozen=True)
class Derived:
    """One exercise's derived files: as they are, and as they should be."""

    exercise: Exercise
    stored: Recorded
    fresh: Recorded
    work: str | None

    @classmethod
    def of(cls, visible: RecordedSuite) -> "Derived":
        exercise = visible.exercise
        values = {
            key: Value(Sketch.of(request.content()), plain.encode(result))
            for key, (request, result) in visible.reference_results.items()
        }
        symptoms = {task: visible.symptoms(task) for task in exercise.task_names}
        work = decode(exercise.work.read_bytes()) if exercise.work.exists() else None
        fresh = Recorded(visible.reference.stub(), values, symptoms)
        return cls(exercise, read_recorded(exercise, Recorded), fresh, work)

    @property
    def holds_work(self) -> bool:
        return self.work not in (None, self.stored.stub, self.fresh.stub)

    @property
    def stub_is_stale(self) -> bool:
        return self.work != self.fresh.stub

    @property
    def recording_is_stale(self) -> bool:
        """Another machine's rounding does not count as a change."""
        stored, fresh = self.stored, self.fresh
        if (stored.stub, list(stored.values)) != (fresh.stub, list(fresh.values)):
            return True
        old, new = (list(chain(*each.symptoms.values())) for each in (stored, fresh))
        return not (
            len(old) == len(new)
            and all(map(_are_same_symptoms, old, new))
            and all(map(_are_same_value, stored.values.values(), fresh.values.values()))
        )

    def write(self) -> None:
        if self.stub_is_stale and not self.holds_work:
            self.exercise.work.write_bytes(self.fresh.stub.encode())
        if self.recording_is_stale:
            write_whole(self.exercise.recorded, msgspec.json.encode(self.fresh) + b"\n")


def _are_same_symptoms(old: Symptoms, new: Symptoms) -> bool:
    return (old.advice, old.calls.keys()) == (new.advice, new.calls.keys()) and all(
        old.calls[key].resembles(sketch) for key, sketch in new.calls.items()
    )


def _are_same_value(old: Value, new: Value) -> bool:
    try:
        require_close(plain.decode(old.result), plain.decode(new.result), rtol=1e-9, atol=1e-11)
    except (Wrong, plain.NotPlain):
        return False
    return old.arguments.resembles(new.arguments)
