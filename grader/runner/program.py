"""A student's file, loaded statement by statement as a notebook would be, and then called."""

import random
import sys
import warnings
from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from grader.runner import plain
from grader.runner.faults import Overslept, TimeIsUp, fault_of
from grader.runner.messages import FATAL, CallBack, Fault, Load, Loaded, Outcome, Returned, Run
from grader.runner.rules import student_builtins
from grader.source.outline import Outline
from grader.source.statements import Statement, split

SECONDS_TO_LOAD = 2.0  # For the top-level statements that tasks depend on.

# Runs a top-level statement, given its line, under a time limit.
Guard = Callable[[int, Callable[[], None]], None]


class Program:
    def __init__(self, filename: str, let_through: tuple[type[BaseException], ...] = ()) -> None:
        self.filename = filename
        self.last_error: BaseException | None = None
        self.builtins = student_builtins(self._sleep)
        self.module = ModuleType("student")
        self._names = vars(self.module)
        self._names["__builtins__"] = self.builtins
        self._let_through = let_through
        self._undefined: dict[str, Fault] = {}
        self._sleep_left = SECONDS_TO_LOAD
        self._may_draw = self._overflowed = False

    def load(self, load: Load, guard: Guard) -> Loaded:
        """Run the statements that the tasks need, each on its own, and say what came of them."""
        self._may_draw = "random" in load.source or "random" in load.stand_ins
        stand_ins = _stand_ins(load)
        sys.modules["student"] = self.module  # Dataclasses look their module up by name.
        outline = Outline(split(load.source, self.filename))
        needed = outline.needed(load.tasks)
        self._names.update(stand_ins)
        for statement in needed:
            if statement.binds and statement.binds <= stand_ins.keys():
                continue
            if fault := load.skipped.get(statement.first_line) or self._execute(
                statement, outline, guard
            ):
                self._undefined.update(dict.fromkeys(statement.binds, fault))
            self._names.update(stand_ins)
        return self._describe(load, outline, needed)

    def _describe(self, load: Load, outline: Outline, needed: list[Statement]) -> Loaded:
        functions = {name: each for each in needed if each.is_function for name in each.binds}
        loaded = Loaded({}, {task: outline.reach([task]) for task in load.tasks}, {}, {})
        for task in load.tasks:
            if function := functions.get(task):
                loaded.spans[task] = (function.first_line, function.last_line)
            if task not in load.replaced and (fault := self._why_unusable(task, function, outline)):
                loaded.unusable[task] = fault
        for error in [each.error for each in outline.statements if each.error][:100]:
            loaded.syntax_errors[error.lineno or 0] = error.msg
        blocking = {each for each in outline.statements if each.may_block}.difference(needed)
        loaded.left_out = tuple(sorted({*load.skipped, *(each.first_line for each in blocking)}))
        return loaded

    def run(self, run: Run, call_back: Callable[[CallBack], Returned]) -> list[Outcome]:
        self._sleep_left = run.seconds
        outcomes = []
        with warnings.catch_warnings(action="default"), np.errstate(over="call", call=_overflow):
            warnings.showwarning = self._note_warning
            for call, (data, n_functions) in enumerate(run.calls):
                handed = [_handed(call_back, call, index) for index in range(n_functions)]
                outcomes.append(outcome := self._call(run.task, data, handed))
                if outcome.fault and outcome.fault.kind in FATAL:
                    break
        return outcomes

    def _call(self, task: str, data: bytes, handed: plain.Functions) -> Outcome:
        arguments, keywords = both = plain.decode(data, handed)
        self._overflowed = False
        if self._may_draw:  # Seeding costs more than most calls do.
            random.seed(0)
            np.random.seed(0)  # noqa: NPY002 (the global generator is the one that students use)
        try:
            result = plain.encode(self._names[task](*arguments, **keywords))
        except self._let_through:
            raise
        except BaseException as error:
            return Outcome(fault=self._fault(error))
        return Outcome(result, None, _changed(both, data, handed), self._overflowed)

    def _note_warning(self, message: Warning | str, *_: object, **__: object) -> None:
        self._overflowed |= isinstance(message, _Overflow)

    def _execute(self, statement: Statement, outline: Outline, guard: Guard) -> Fault | None:
        if statement.code is None:
            assert statement.error is not None
            return _syntax_fault(statement.error)
        tools = {
            name: self.builtins[name]
            for name in statement.binds & self.builtins.keys()
            if outline.calls(name)
        }
        tools |= {name: self._names[name] for name in statement.binds & self._names.keys()}
        execute = partial(exec, statement.code, self._names)
        try:
            execute() if statement.is_instant else guard(statement.first_line, execute)
        except self._let_through:
            raise
        except BaseException as error:
            return self._fault(error)
        finally:
            # Scratch code such as `gini = gini(y)` or `max = 3` must not cost the function.
            for name, tool in tools.items():
                if _is_tool(tool) and not _is_tool(self._names.get(name)):
                    self._names[name] = tool
        return None

    def _why_unusable(
        self, task: str, definition: Statement | None, outline: Outline
    ) -> Fault | None:
        if not callable(self._names.get(task)):
            return self._undefined.get(task, Fault("missing"))
        if definition and (error := outline.error_that_cut_short(definition)):
            return _syntax_fault(error)
        if definition and definition.is_stub:
            return Fault("todo", definition.first_line, stack=(task,))
        return None

    def _fault(self, error: BaseException) -> Fault:
        fault = fault_of(error, self.filename, self._undefined)
        # A debugger wants the frames, unless they are what fills the memory.
        self.last_error = None if isinstance(error, MemoryError | TimeIsUp) else error
        return fault

    def _sleep(self, seconds: float) -> None:
        """Count the time but do not wait, so that a sleeper holds nobody up."""
        self._sleep_left -= seconds
        if self._sleep_left < 0:
            raise Overslept


class _Overflow(RuntimeWarning):
    """NumPy's own warning, under a type by which we can tell it from the others."""


def _overflow(kind: str, flag: int) -> None:
    warnings.warn(_Overflow("overflow encountered"), stacklevel=2)


def _stand_ins(load: Load) -> dict[str, Any]:
    """They live in a namespace of their own, apart from the student's helpers."""
    if not load.replaced:
        return {}
    reference = Program("<reference>")
    reference.load(Load(load.stand_ins, load.replaced), lambda _, execute: execute())
    return {task: getattr(reference.module, task) for task in load.replaced}


def _syntax_fault(error: SyntaxError) -> Fault:
    return Fault("syntax", error.lineno, "SyntaxError", error.msg)


def _is_tool(value: object) -> bool:
    return callable(value) or isinstance(value, ModuleType)


def _handed(call_back: Callable[[CallBack], Returned], call: int, index: int) -> Callable[..., Any]:
    def handed_function(*arguments: object, **keywords: object) -> Any:
        returned = call_back(CallBack(call, index, plain.encode([list(arguments), keywords])))
        if returned.error:
            raise ValueError(f"the function that you were handed raised {returned.error}")
        return plain.decode(returned.result)

    return handed_function


def _changed(now: list[Any], original: bytes, handed: plain.Functions) -> tuple[int, ...]:
    def encode(value: object) -> bytes | None:
        try:
            return plain.encode(value, handed)
        except Exception:  # It holds something that no argument did.
            return None

    if encode(now) == original:
        return ()
    before, after = (
        [*each[0], *each[1].values()] for each in (plain.decode(original, handed), now)
    )
    pairs = enumerate(zip(before, after, strict=True))
    return tuple(place for place, (old, new) in pairs if encode(old) != encode(new))
