"""Run a failing task again on visible calls, with its code or its arguments changed a little."""

import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, takewhile
from typing import NamedTuple, TypeVar, cast, get_args

from msgspec.structs import replace

from grader.checks.assumptions import Rewrite, assumptions
from grader.checks.expectation import Observation, by_check
from grader.checks.loaded_file import LoadedFile
from grader.common.text import clipped
from grader.runner.messages import FATAL, Fault, Outcome, Request, Runner
from grader.verdicts.verdict import Advice, Meaning, Verdict

T = TypeVar("T")
MOST_EDITS = 200
_MOST_PARAMETERS = 10
_SHARE_OF_TIME = 0.1  # For one call. A change may well make a loop endless.
_PATIENCE = 3  # Times the task's limit. After that, only the usual remedies are still tried.
_UNSPECIFIC = ("needless step", "small change", "missing square", "missing abs")


class Mend(NamedTuple):
    """A change that makes failing checks pass, and no passing call fail."""

    advice: Verdict | None = None
    is_complete: bool = False

    @property
    def if_complete(self) -> Verdict | None:
        return self.advice if self.is_complete else None


class Experiments:
    def __init__(
        self,
        file: LoadedFile,
        runner: Runner,
        task: str,
        calls: Sequence[Observation],
        seconds: float,
    ) -> None:
        self.file, self.task, self.calls = file, task, calls
        self._runner, self._seconds = runner, seconds * _SHARE_OF_TIME
        failed = [each for each in calls if each.failed]
        core = [each for each in failed if not each.edge]
        self.worst = core or failed
        # What a change must mend to count: every core check, or else one edge check.
        self._goals = [sorted(each, key=_size) for each in ([core] if core else by_check(failed))]
        # Only its check could judge the result of an open call.
        self._can_judge = not any(each.expectation.is_open for each in calls)
        self._has_hung = False
        self._deadline = time.monotonic() + _PATIENCE * seconds
        self._by_remedy = Mend()

    def meaning_of_exception(self) -> Verdict | None:
        raising = [
            each
            for each in (*self.worst, *self.calls)
            if each.outcome.fault and each.outcome.fault.kind == "exception"
        ]
        if not (raising and self._run(raising[0].expectation.request).fault):
            return None
        found = self._runner.explain()
        if found.code not in get_args(Meaning) or not (quote := self.file.quote(found.line)):
            return None
        names, seen = (clipped(found.expression, 60),), clipped(found.seen)
        return Verdict(cast(Meaning, found.code), names, quotes=(quote,), text=seen)

    def usual_remedy(self) -> Verdict | None:
        """The beginner's mistake whose undoing makes every call right."""
        usual = takewhile(lambda advice: advice.code not in _UNSPECIFIC, self._edits())
        self._by_remedy = _best(map(self._try, usual))
        self._runner.edit("")
        return self._by_remedy.if_complete

    def assumption(self, parameters: Sequence[str]) -> Mend:
        tried = self._in_time(assumptions(self.task, parameters[:_MOST_PARAMETERS]))
        return _best(self._try(*each) for each in tried) if self._can_judge else Mend()

    def any_edit(self) -> Mend:
        tried = (each for each in self._in_time(self._edits()) if each.code in _UNSPECIFIC)
        best = _best(chain([self._by_remedy], map(self._try, tried)))
        self._runner.edit("")
        if best.is_complete or not best.advice or best.advice.code != "small change":
            return best
        is_default = best.advice.quotes[0][1].startswith("def ")  # The stub's own, most likely.
        return Mend(None if is_default else replace(best.advice, code="helpful change"))

    def _in_time(self, changes: Iterable[T]) -> Iterator[T]:
        return takewhile(lambda _: time.monotonic() < self._deadline, changes)

    def _edits(self) -> Iterator[Verdict]:
        """Each is in the loaded code until the next is asked for."""
        for edit in islice(iter(lambda: self._runner.edit(self.task), None), MOST_EDITS):
            quote = self.file.quote(edit.line)
            if self._has_hung or not (self._can_judge and quote and edit.code in get_args(Advice)):
                break
            yield Verdict(cast(Advice, edit.code), quotes=(quote,))

    def _try(self, advice: Verdict, rewrite: Rewrite | None = None) -> Mend:
        def passes(call: Observation) -> bool:
            request = call.expectation.request
            if rewrite and (request := rewrite(request)).data == call.expectation.request.data:
                return not call.failed
            return not Observation.of("", False, call.expectation, self._run(request)).failed

        mended = next((goal for goal in self._goals if all(map(passes, goal))), None)
        if not (mended and all(passes(each) for each in self.calls if not each.failed)):
            return Mend()
        is_complete = all(passes(each) for each in self.calls if each.failed)
        needs_proof = rewrite or not is_complete
        return Mend() if needs_proof and _may_be_luck(mended) else Mend(advice, is_complete)

    def _run(self, request: Request) -> Outcome:
        """After one hang, no more time is spent."""
        if self._has_hung:
            return Outcome(fault=Fault("timeout"))
        outcome = self._runner.run(self.task, [request], self._seconds).outcomes[0]
        self._has_hung = outcome.fault is not None and outcome.fault.kind in FATAL
        return outcome


def _best(mends: Iterable[Mend]) -> Mend:
    """The first that is complete, or else the first that helps."""
    best = Mend()
    for mend in mends:
        if mend.is_complete:
            return mend
        best = best if best.advice else mend
    return best


def _may_be_luck(mended: list[Observation]) -> bool:
    """Almost any change may turn one wrong choice into the right one."""
    return len(mended) < 3 and all(
        each.objection and isinstance(each.expectation.expected, int | None) for each in mended
    )


def _size(call: Observation) -> int:
    return len(call.expectation.request.data)
