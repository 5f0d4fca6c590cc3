"""What the grader and a student's program say to each other.

Everything on the student's side can be forged by their code, so it is treated as their claim.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from msgspec import Struct

from grader.runner import plain
from grader.verdicts.verdict import FaultKind

# After one of these, the task's remaining calls are skipped and the process is not used again.
FATAL: frozenset[FaultKind] = frozenset({"memory", "timeout", "asleep", "exit", "crash", "wire"})


class Fault(Struct, frozen=True, array_like=True):
    """Why a call gave no result."""

    kind: FaultKind
    line: int | None = None
    exception: str = ""  # The nearest built-in type.
    text: str = ""  # May hold anything that the student's code saw, hidden inputs included.
    stack: tuple[str, ...] = ()  # The student's functions that were running, outermost first.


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


class _Message(Struct, array_like=True, tag=True):
    pass


class Load(_Message):
    source: str
    tasks: tuple[str, ...]
    replaced: tuple[str, ...] = ()  # Tasks to take from `stand_ins` instead.
    stand_ins: str = ""
    skipped: dict[int, Fault] = {}  # Lines that ended an earlier attempt to load this file.


class Starting(_Message):
    """The top-level statement on this line is about to run."""

    line: int


class Loaded(_Message):
    unusable: dict[str, Fault]  # Tasks that there is no point in calling.
    reaches: dict[str, set[str]]  # The names in the file that each task depends on.
    spans: dict[str, tuple[int, int]]  # Each task's first and last line.
    syntax_errors: dict[int, str]
    left_out: tuple[int, ...] = ()  # Lines of scratch code that might have hung or exited.


class Run(_Message):
    task: str
    calls: list[tuple[bytes, int]]  # The arguments, and how many functions are among them.
    seconds: float


class Ran(_Message):
    outcomes: list[Outcome]  # One for each call, up to the first fatal fault.
    printed: int = 0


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
