"""What the grader and a student's program say to each other.

Everything on the student's side can be forged by their code, so it is treated as their claim.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from msgspec import Struct

from grader.runner import plain
from grader.runner.steps import Step
from grader.verdicts.verdict import FaultKind

if TYPE_CHECKING:
    from grader.course.catalog import Exercise

# After one of these, the task's remaining calls are skipped and the process is not used again.
FATAL: frozenset[FaultKind] = frozenset({"memory", "timeout", "asleep", "exit", "crash", "wire"})
_ONE_ITEM = plain.encode([None])[:1]  # How a list of one item begins.


class Fault(Struct, frozen=True, array_like=True):
    """Why a call gave no result."""

    kind: FaultKind
    line: int | None = None
    exception: str = ""  # The nearest built-in type.
    text: str = ""  # May hold anything that the student's code saw, hidden inputs included.
    stack: tuple[str, ...] = ()  # The student's functions that were running, outermost first.
    name: str = ""  # The name that was not found, as in `sigmod`, `numpy.Inf` or `self.k`.
    shapes: dict[str, tuple[int, ...]] = {}  # Of the arrays in the innermost of those functions.

    def outline(self) -> "Fault":
        """Without all that could spell out a hidden input."""
        takes_other_arguments = self.exception == "TypeError" and not self.stack
        return Fault(self.kind, None, "TypeError" * takes_other_arguments, stack=self.stack[-1:])


class Outcome(Struct, frozen=True, array_like=True):
    """What one call did."""

    result: bytes = b""
    fault: Fault | None = None
    changed_arguments: tuple[
        int, ...
    ] = ()  # Their places in the call, keywords last, step by step.
    overflowed: bool = False
    shared: str = ""  # An attribute of a class that the call changed, for all of its objects.


class Request(NamedTuple):
    """One call's arguments, or its steps, encoded once and decoded afresh for every use."""

    data: bytes
    functions: plain.Functions
    # What those functions told the reference. Most students ask them the very same things.
    known_answers: dict[tuple[int, bytes], "Returned"]

    @classmethod
    def of(cls, arguments: Sequence[object], keywords: dict[str, Any]) -> "Request":
        functions: plain.Functions = []
        return cls(plain.encode([list(arguments), keywords], functions), functions, {})

    @classmethod
    def of_steps(cls, steps: Sequence[Step]) -> "Request":
        functions: plain.Functions = []
        return cls(plain.encode([list(steps)], functions), functions, {})

    def content(self) -> list[Any]:
        """The arguments and the keywords, or else only the steps."""
        content: list[Any] = plain.decode(self.data, self.functions)
        return content

    def steps(self) -> list[Step]:
        return steps_in(self.content()) if self.data.startswith(_ONE_ITEM) else []

    @property
    def called(self) -> list[str]:
        """What its steps call."""
        return [step.name for step in self.steps() if step.name]

    def unpack(self) -> tuple[list[Any], dict[str, Any]]:
        """Of steps, those of the last one if it is a call."""
        if steps := steps_in(content := self.content()):
            last = steps[-1]
            return (last.arguments, last.keywords) if last.action == "call" else ([], {})
        return content[0], content[1]

    def last_arguments(self) -> tuple[list[Any], dict[str, Any]]:
        """Those of the last call, also if something is read after it."""
        calls = [step for step in self.steps() if step.action == "call"]
        return (calls[-1].arguments, calls[-1].keywords) if calls else self.unpack()

    def feeding(self) -> set[str]:
        """What its steps call, and the tasks whose own results are among the arguments."""
        steps = steps_in(content := self.content())
        values = [step.values for step in steps] or [*content[0], *content[1].values()]
        tasks = {step.name for step in steps if step.name}
        for value in values:
            if isinstance(value, plain.OwnResult):
                tasks.add(value.task)
                values += [*value.arguments, *value.keywords.values()]
            elif type(value) is list:
                values += value
        return tasks


class Reading(Struct, frozen=True, array_like=True):
    """Which of a file's statements run. See `readings.py`."""

    only_definitions: bool = False
    without: frozenset[int] = frozenset()  # Statements, by number.
    until: int | None = None  # The number of the statement before which to stop.


class _Message(Struct, array_like=True, tag=True):
    pass


class Load(_Message):
    source: str
    tasks: tuple[str, ...]
    replaced: tuple[str, ...] = ()  # Tasks to take from `stand_ins` instead.
    stand_ins: str = ""
    skipped: dict[int, Fault] = {}  # Lines that ended an earlier attempt to load this file.
    reading: Reading = Reading()
    libraries: tuple[str, ...] = ()  # What may be imported besides `ALLOWED_MODULES`.
    forbidden: dict[str, tuple[str, ...]] = {}  # By task, the calls that it may not make.
    never_called: tuple[str, ...] = ()  # Replaced methods that might hang or flood.

    @classmethod
    def of(cls, exercise: "Exercise", source: str, **fields: Any) -> "Load":
        """A file, under the rules of its exercise."""
        forbidden = {task.name: task.forbid for task in exercise.tasks if task.forbid}
        tasks, libraries = exercise.all_task_names, exercise.libraries
        return cls(source, tasks, libraries=libraries, forbidden=forbidden, **fields)


class Starting(_Message):
    """The top-level statement on this line is about to run."""

    line: int


class Loaded(_Message):
    unusable: dict[str, Fault]  # Tasks that there is no point in calling.
    reaches: dict[str, set[str]]  # The globals and the methods that each task, or method, uses.
    spans: dict[str, tuple[int, int]]  # Each task's first and last line.
    syntax_errors: dict[int, str]
    has_one_reading: bool = True
    left_out: dict[int, Fault] = {}  # Lines whose statements hung, exited or crashed.
    changes: dict[str, list[int]] = {}  # By name, the statements that gave it a new value.


class Run(_Message):
    task: str
    calls: list[tuple[bytes, int]]  # The arguments, and how many functions are among them.
    seconds: float


class Ran(_Message):
    outcomes: list[Outcome]  # One for each call, up to the first fatal fault.
    printed: int = 0


class Edit(_Message):
    task: str


class Edited(_Message):
    """A small change has been made to the loaded code, unless `code` is empty."""

    code: str = ""  # Of the advice to give, should the change mend the task.
    line: int = 0


class Explain(_Message):
    """Asks why the last call raised its exception."""


class Explained(_Message):
    """Nothing can be said if `code` is empty."""

    code: str = ""  # Of the advice.
    line: int = 0
    expression: str = ""  # The part of that line which the advice is about.
    seen: str = ""  # What it held, in Python's notation.


class CallBack(_Message):
    """The student's code calls a function that it was handed."""

    call: int
    function: int
    arguments: bytes


class Returned(_Message):
    result: bytes = b""
    error: str = ""


class Runner(Protocol):
    """A student's file, loaded and ready to be called."""

    loaded: Loaded

    @property
    def is_alive(self) -> bool: ...

    def edit(self, task: str) -> Edited: ...

    def explain(self) -> Explained: ...

    def run(self, task: str, requests: Sequence[Request], seconds: float) -> Ran: ...

    def close(self) -> object: ...


def steps_in(content: list[Any]) -> list[Step]:
    return [Step(*fields) for fields in content[0]] if len(content) == 1 else []


def order(task: str, requests: Sequence[Request], seconds: float) -> Run:
    return Run(task, [(each.data, len(each.functions)) for each in requests], seconds)


def answer(message: CallBack, requests: Sequence[Request]) -> Returned:
    """Run a handed function for the student. Bad arguments are their error, not ours."""
    try:
        arguments, keywords = plain.decode_untrusted(message.arguments)
        function = requests[message.call].functions[message.function]
        return Returned(plain.encode(function(*arguments, **keywords)))
    except Exception as error:
        return Returned(error=f"{type(error).__name__}: {error}"[:500])
