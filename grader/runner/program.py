"""A student's file, run statement by statement as a notebook would be, and then called."""

import os
import random
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np
from msgspec.structs import replace

from grader.runner import plain
from grader.runner.calls import call_function, take_steps
from grader.runner.definitions import Definitions, syntax_fault
from grader.runner.editing import each_edit
from grader.runner.explaining import explain
from grader.runner.faults import Overslept, TimeIsUp, fault_of
from grader.runner.forbidden import Referee, Views
from grader.runner.messages import (
    FATAL,
    CallBack,
    Edited,
    Explained,
    Fault,
    Load,
    Loaded,
    Outcome,
    Returned,
    Run,
    steps_in,
)
from grader.runner.readings import PYTHONS
from grader.runner.rules import ALLOWED_MODULES, Importer, student_builtins
from grader.runner.settings import ProcessSettings
from grader.runner.stand_ins import StandIns
from grader.runner.state import class_states, states_of
from grader.source.members import leave_out
from grader.source.outline import Outline
from grader.source.statement import Statement, with_members
from grader.source.statements import split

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
        copied: dict[str, Any] = {
            name: {} for name in ALLOWED_MODULES if shares_process and name != "sys"
        }
        self._importer = Importer(
            copied | {"time": {"sleep": self._sleep}, "os": {"_exit": self._exit}}
        )
        self.builtins = student_builtins(self._importer)
        self._referee = Referee(self.builtins)
        self._forbidden: dict[str, dict[object, str]] = {}  # By task.
        self.module = ModuleType("__main__")
        self._names = vars(self.module)
        self._names.update(__builtins__=self.builtins, __file__=filename)
        self._settings = ProcessSettings(self.module)
        self._let_through = let_through
        self.defined = Definitions(self._names)
        self._edits: tuple[str, Iterator[Edited]] = ("", iter(()))
        self._sleep_left = 0.0
        self._may_draw, self._is_loading = False, True

    def load(self, load: Load, guard: Guard) -> Loaded:
        """Run the statements of one reading, each on its own, and say what came of them."""
        self._may_draw = "random" in load.source or "random" in load.stand_ins
        self._tasks = load.tasks
        self._take_on_rules(load)
        self._outline = outline = Outline(split(load.source, self.filename), load.tasks)
        reaches = {
            name: outline.reach([name]) for name in (*load.tasks, *outline.classes.callables())
        }
        self.loaded = loaded = Loaded({}, reaches, {}, {}, outline.has_one_reading)
        stand_ins = _stand_ins(load)
        functions = stand_ins.functions if stand_ins else {}
        self._names.update(functions | stand_ins.classes if stand_ins else {})
        with self._settings.applied():
            for statement in self._statements_to_run(load, outline):
                if not (statement.binds and statement.binds <= functions.keys()):
                    self._run_statement(statement, load.skipped.get(statement.first_line), guard)
                    self._names.update(functions)
        self._is_loading = False
        if load.reading.without:  # Whichever statement made warnings raise, it was an experiment.
            self._settings.reset_warnings()

        for task in load.tasks:
            if function := self.defined.statement_of(task) or self.defined.functions.get(task):
                loaded.spans[task] = (function.first_line, function.last_line)
            fault = self.defined.why_unusable(task, load.reading, outline)
            if fault and task not in load.replaced:
                loaded.unusable[task] = fault
        if stand_ins:
            stand_ins.put_methods_into(self._names, outline)
        for error in [each.error for each in with_members(outline.statements) if each.error][:100]:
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
            helpers = sorted(self.loaded.reaches.get(task, set()).difference(self._tasks))
            self._edits = (task, each_edit(self.defined, [task, *helpers], self.filename))
        return next(self._edits[1], Edited())

    def explain(self) -> Explained:
        trees = [each.node for each in self.defined.functions.values() if each.node]
        return explain(self.last_error, self.filename, trees) if self.last_error else Explained()

    def _take_on_rules(self, load: Load) -> None:
        self._importer.libraries = load.libraries
        if load.forbidden:
            views = Views(load.forbidden, load.libraries, self._referee)
            self._forbidden, self._importer.disguise = views.targets, views.of
            self.builtins.update(views.guarded_builtins())

    def _statements_to_run(self, load: Load, outline: Outline) -> Iterator[Statement]:
        """In Python's own reading, this also notes each that changes something that tasks use."""
        reading, loaded = load.reading, self.loaded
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
            fault = syntax_fault(statement.error)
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
                fault = self.fault_of(error)
                is_in_part = statement.is_class and fault.kind not in FATAL
                if is_in_part and (part := leave_out(statement, fault.line, self.filename)):
                    self.defined.note(part, fault)
                    self._run_statement(statement, None, guard)
                    return
        self.defined.note(statement, fault)
        if fault and fault.kind in FATAL:
            self.loaded.left_out[statement.first_line] = fault

    def _call(self, task: str, data: bytes, handed: plain.Functions) -> Outcome:
        steps = steps_in(content := plain.decode(data, handed))
        self._settings.overflowed = False
        if self._may_draw:  # Seeding costs more than most calls do.
            random.seed(0)
            np.random.seed(0)  # noqa: NPY002 (the global generator is the one that students use)
        before = class_states(self._names, self.defined.classes) if steps else {}
        try:
            with self._rules_of(task):
                if steps:
                    result, changed = take_steps(self.module, task, steps, handed)
                else:
                    result, changed = call_function(self.module, task, content, data, handed)
        except self._let_through:
            raise
        except BaseException as error:
            outcome = Outcome(fault=self.fault_of(error))
        else:
            outcome = Outcome(result, None, changed, self._settings.overflowed)
        after = class_states(self._names, self.defined.classes) if steps else {}
        if after == before:
            return outcome
        shared = (name for name in after if after[name] != before.get(name))
        return replace(outcome, shared=next(shared, ""))

    def _rules_of(self, task: str) -> AbstractContextManager[None]:
        """A forbidden call that an earlier task makes is judged there."""
        if task not in self._forbidden:
            return nullcontext()
        earlier = self._tasks[: self._tasks.index(task)]
        codes = set(map(self.defined.code_of, earlier)) - {self.defined.code_of(task)}
        return self._referee.watching(
            self._forbidden[task], lambda code: code in codes or code.co_qualname in earlier
        )

    def fault_of(self, error: BaseException) -> Fault:
        fault = fault_of(error, self.filename, self.defined.undefined)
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


def _stand_ins(load: Load) -> StandIns | None:
    """They live in a namespace of their own, apart from the student's helpers."""
    if not load.replaced:
        return None
    reference = Program("<reference>", shares_process=True)
    reference.load(Load(load.stand_ins, (), libraries=load.libraries), lambda _, run: run())
    return StandIns(load, reference._names, reference._outline)


def _handed(call_back: Callable[[CallBack], Returned], call: int, index: int) -> Callable[..., Any]:
    def handed_function(*arguments: object, **keywords: object) -> Any:
        returned = call_back(CallBack(call, index, plain.encode([list(arguments), keywords])))
        if returned.error:
            raise ValueError(f"the function that you were handed raised {returned.error}")
        return plain.decode(returned.result)

    return handed_function
