"""A student's file, run statement by statement as a notebook would be, and then called."""

import ast
import os
import random
from collections.abc import Callable, Generator, Iterator
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from grader.runner import plain
from grader.runner.faults import Overslept, TimeIsUp, fault_of
from grader.runner.messages import (
    FATAL,
    CallBack,
    Edited,
    Fault,
    Load,
    Loaded,
    Outcome,
    Returned,
    Run,
)
from grader.runner.readings import PYTHONS
from grader.runner.rules import ALLOWED_MODULES, student_builtins
from grader.runner.settings import ProcessSettings
from grader.runner.state import states_of
from grader.source.edits import any_remedy, each_in_turn, remedies, wider_remedies
from grader.source.outline import Outline
from grader.source.recovery import UNPARSABLE
from grader.source.statements import Statement, compiled, split

SECONDS_A_STATEMENT = 2.0

# Runs a top-level statement, given its line, under a time limit.
Guard = Callable[[int, Callable[[], None]], None]


def allowance(used: float) -> float:
    """The time for the next top-level statement, which is little once several have been slow."""
    return SECONDS_A_STATEMENT if used < 2.5 * SECONDS_A_STATEMENT else 0.1


class Program:
    def __init__(
        self,
        filename: str,
        let_through: tuple[type[BaseException], ...] = (),
        *,
        shares_process: bool = False,
    ) -> None:
        """One that shares its process with other code gets its own copies of modules."""
        self.filename = filename
        self.last_error: BaseException | None = None
        self.undefined: dict[str, Fault] = {}  # Why a name, or "*", never came to be.
        copied: dict[str, Any] = {
            name: {} for name in ALLOWED_MODULES if shares_process and name != "sys"
        }
        self.builtins = student_builtins(
            copied | {"time": {"sleep": self._sleep}, "os": {"_exit": self._exit}}
        )
        self.module = ModuleType("__main__")
        self._names = vars(self.module)
        self._names.update(__builtins__=self.builtins, __file__=filename)
        self._settings = ProcessSettings(self.module)
        self._let_through = let_through
        self._functions: dict[str, Statement] = {}  # The `def` of each name that ran last.
        self._edits: tuple[str, Iterator[Edited]] = ("", iter(()))
        self._sleep_left = 0.0
        self._may_draw, self._is_loading = False, True

    def load(self, load: Load, guard: Guard) -> Loaded:
        """Run the statements of one reading, each on its own, and say what came of them."""
        self._may_draw = "random" in load.source or "random" in load.stand_ins
        outline = Outline(split(load.source, self.filename))
        reaches = {task: outline.reach([task]) for task in load.tasks}
        self._loaded = loaded = Loaded({}, reaches, {}, {}, outline.has_one_reading)
        stand_ins = _stand_ins(load)
        self._names.update(stand_ins)
        with self._settings.applied():
            for statement in self._statements_to_run(load, outline):
                if not (statement.binds and statement.binds <= stand_ins.keys()):
                    self._run_statement(statement, load.skipped.get(statement.first_line), guard)
                    self._names.update(stand_ins)
        self._is_loading = False
        if load.reading.without:  # Whichever statement made warnings raise, it was an experiment.
            self._settings.reset_warnings()

        for task in load.tasks:
            if function := self._functions.get(task):
                loaded.spans[task] = (function.first_line, function.last_line)
            if task not in stand_ins and (fault := self._why_unusable(task, function, outline)):
                loaded.unusable[task] = fault
        for error in [each.error for each in outline.statements if each.error][:100]:
            loaded.syntax_errors[error.lineno or 0] = error.msg
        return loaded

    def run(self, run: Run, call_back: Callable[[CallBack], Returned]) -> list[Outcome]:
        self._sleep_left = run.seconds
        outcomes = []
        with self._settings.applied():
            for call, (data, n_functions) in enumerate(run.calls):
                handed = [_handed(call_back, call, index) for index in range(n_functions)]
                outcomes.append(outcome := self._call(run.task, data, handed))
                if outcome.fault and outcome.fault.kind in FATAL:
                    break
        return outcomes

    def edit(self, task: str) -> Edited:
        """Undo the last small change to the code, and make this task's next one, if it has any."""
        if task != self._edits[0]:
            if isinstance(self._edits[1], Generator):
                self._edits[1].close()
            self._edits = (task, self._each_edit(task))
        return next(self._edits[1], Edited())

    def _statements_to_run(self, load: Load, outline: Outline) -> Iterator[Statement]:
        """In Python's own reading, this also notes each that changes something that tasks use."""
        reading, loaded = load.reading, self._loaded
        used = set().union(*loaded.reaches.values())
        is_watched = reading == PYTHONS and not loaded.has_one_reading
        states = self._states(used) if is_watched else {}
        for number, statement in enumerate(outline.statements[: reading.until]):
            if number in reading.without or (
                reading.only_definitions and not statement.is_definition
            ):
                continue
            yield statement
            if is_watched:
                before, states = states, dict.fromkeys(states, 0) | self._states(used)
                for name, state in before.items():
                    if states[name] != state or (
                        name in statement.binds and not statement.is_import
                    ):
                        loaded.changes.setdefault(name, []).append(number)
        for task, reach in loaded.reaches.items() if is_watched else ():
            reach.update(states_of(self._names, [task]))

    def _states(self, names: set[str]) -> dict[str, int]:
        return states_of(self._names, names) | self._settings.states()

    def _run_statement(self, statement: Statement, fault: Fault | None, guard: Guard) -> None:
        if statement.error:
            fault = _syntax_fault(statement.error)
        elif statement.code and not fault:
            self._sleep_left, execute = (
                SECONDS_A_STATEMENT,
                partial(exec, statement.code, self._names),
            )
            try:
                execute() if statement.is_instant else guard(statement.first_line, execute)
            except self._let_through:
                raise
            except BaseException as error:
                fault = self._fault(error)
        if fault:
            self.undefined.update(dict.fromkeys(statement.binds, fault))
            if fault.kind in FATAL:
                self._loaded.left_out[statement.first_line] = fault
        elif statement.is_function:
            self._functions.update(dict.fromkeys(statement.binds, statement))

    def _why_unusable(
        self, task: str, function: Statement | None, outline: Outline
    ) -> Fault | None:
        if not callable(self._names.get(task)):
            return self.undefined.get(task, Fault("missing"))
        if function and (error := outline.error_that_cut_short(function)):
            return _syntax_fault(error)
        if function and function.is_stub:
            return Fault("todo", function.first_line, stack=(task,))
        return None

    def _call(self, task: str, data: bytes, handed: plain.Functions) -> Outcome:
        arguments, keywords = both = plain.decode(data, handed)
        self._settings.overflowed = False
        if self._may_draw:  # Seeding costs more than most calls do.
            random.seed(0)
            np.random.seed(0)  # noqa: NPY002 (the global generator is the one that students use)
        try:
            result = plain.encode(plain.OwnResult(task, arguments, keywords).of(self.module))
        except self._let_through:
            raise
        except BaseException as error:
            return Outcome(fault=self._fault(error))
        return Outcome(result, None, _changed(both, data, handed), self._settings.overflowed)

    def _each_edit(self, task: str) -> Iterator[Edited]:
        """In the task and its own helpers: first the usual mistakes' remedies, then any slip."""
        reach = self._loaded.reaches.get(task, set()) - self._loaded.reaches.keys()
        names = [name for name in (task, *sorted(reach)) if name in self._functions]
        for changes in (remedies, wider_remedies, any_remedy):
            for name in names:
                node, original = self._functions[name].node, self._names.get(name)
                assert node is not None
                try:
                    for code, place in each_in_turn([node], changes):
                        try:
                            exec(
                                compiled(ast.fix_missing_locations(node), self.filename),
                                self._names,
                            )
                        except (Exception, *UNPARSABLE):
                            continue
                        if isinstance(place, ast.For | ast.While):
                            place = place.body[-1]
                        yield Edited(code, getattr(place, "lineno", node.lineno))
                finally:
                    self._names[name] = original

    def _fault(self, error: BaseException) -> Fault:
        fault = fault_of(error, self.filename, self.undefined)
        # A debugger wants the frames, unless they are what fills the memory.
        self.last_error = None if isinstance(error, MemoryError | TimeIsUp) else error
        return fault

    def _sleep(self, seconds: float) -> None:
        """Count the time but do not wait, so that a sleeper holds nobody up."""
        self._sleep_left -= seconds
        if self._sleep_left < 0:
            raise Overslept

    def _exit(self, status: int) -> None:
        if self._is_loading:  # Scratch code must not end pytest.
            raise SystemExit(status)
        os._exit(status)


def _stand_ins(load: Load) -> dict[str, Any]:
    """They live in a namespace of their own, apart from the student's helpers."""
    if not load.replaced:
        return {}
    reference = Program("<reference>", shares_process=True)
    reference.load(Load(load.stand_ins, ()), lambda _, execute: execute())
    return {task: getattr(reference.module, task) for task in load.replaced}


def _syntax_fault(error: SyntaxError) -> Fault:
    return Fault("syntax", error.lineno, "SyntaxError", error.msg)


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
