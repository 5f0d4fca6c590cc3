"""What the grader and a student's program say to each other.

Everything on the student's side can be forged by their code, so it is treated as their claim.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from msgspec import Struct

from grader.runner import plain
from grader.verdicts.verdict import FaultKind

if TYPE_CHECKING:
    from grader.course.catalog import Exercise

# After one of these, the task's remaining calls are skipped and the process is not used again.
FATAL: frozenset[FaultKind] = frozenset({"memory", "timeout", "asleep", "exit", "crash", "wire"})


class Fault(Struct, frozen=True, array_like=True):
    """Why a call gave no result."""

    kind: FaultKind
    line: int | None = None
    exception: str = ""  # The nearest built-in type.
    text: str = ""  # May hold anything that the student's code saw, hidden inputs included.
    stack: tuple[str, ...] = ()  # The student's functions that were running, outermost first.
    name: str = ""  # The name that was not found, as in `sigmod` or `numpy.Inf`.
    shapes: dict[str, tuple[int, ...]] = {}  # Of the arrays in the innermost of those functions.

    def outline(self) -> "Fault":
        """Without all that could spell out a hidden input."""
        takes_other_arguments = self.exception == "TypeError" and not self.stack
        return Fault(self.kind, None, "TypeError" * takes_other_arguments, stack=self.stack[-1:])


class Outcome(Struct, frozen=True, array_like=True):
    """What one call did."""

    result: bytes = b""
    fault: Fault | None = None
    changed_arguments: tuple[int, ...] = ()  # Their places in the call, keywords last.
    overflowed: bool = False


class Request(NamedTuple):
    """The arguments of one call, encoded once and decoded afresh for every use."""

    data: bytes
    functions: plain.Functions
    # What those functions told the reference. Most students ask them the very same things.
    known_answers: dict[tuple[int, bytes], "Returned"]

    @classmethod
    def of(cls, arguments: Sequence[object], keywords: dict[str, Any]) -> "Request":
        functions: plain.Functions = []
        return cls(plain.encode([list(arguments), keywords], functions), functions, {})

    def unpack(self) -> tuple[list[Any], dict[str, Any]]:
        arguments, keywords = plain.decode(self.data, self.functions)
        return arguments, keywords

    def feeding(self) -> set[str]:
        """The tasks whose own results are among the arguments."""
        arguments, keywords = self.unpack()
        values, tasks = [*arguments, *keywords.values()], set()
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
    reaches: dict[str, set[str]]  # The global names that each task reads.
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

    def run(self, task: str, requests: Sequence[Request], seconds: float) -> Ran: ...

    def close(self) -> object: ...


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
