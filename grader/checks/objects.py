"""How a check works with objects that never leave the student's process.

    model = student.KNN(k=3)
    model.fit(X, y)
    model.classes_.equals([0, 1])
    model.predict.given(X).returns(y)

The first two lines only note a step. Each of the others has the steps so far taken afresh.
"""

from collections.abc import Callable
from typing import Any, Literal, NoReturn

from grader.checks.check_run import BadCheck, Call, CheckRun
from grader.checks.expectation import Expectation
from grader.runner import plain
from grader.runner.messages import Request
from grader.runner.plain import Handle
from grader.runner.steps import Step, handles_in, substitute


class Script:
    """The steps that one check has noted."""

    def __init__(self, check: CheckRun) -> None:
        self.check = check
        self._steps: list[Step] = []
        self._classes: dict[int | str, str] = {}  # Of the objects that steps built.
        self._is_begun = False

    def own_class(self, name: str) -> "OwnValue":
        self._is_begun, self._classes[name] = True, name
        return OwnValue(self, Handle(name))

    def is_involved_in(self, value: object) -> bool:
        return self._is_begun and bool(handles_in(_with_handles(value)))

    def call(self, target: Handle, arguments: object, keywords: object) -> "OwnValue":
        name, check = self.name_of(target), self.check
        if name in check.exercise.all_task_names and name not in check.earlier_tasks:
            check.refuse_other_task(name)
        self._steps.append(step := self._step("call", target, arguments, keywords, name))
        if not target.path and isinstance(target.origin, str) and target.origin in self._classes:
            self._classes[step.number] = target.origin
        self._is_begun = True
        return OwnValue(self, Handle(step.number))

    def set(self, target: Handle, value: object) -> None:
        self._steps.append(self._step("set", target, [value], {}))

    def request(self, *last: Step) -> Request:
        """The steps since the first object that has a part in them was built."""
        steps = [*self._steps, *last]
        first = at = len(steps) - 1
        while at >= first:
            origins = (each.origin for each in handles_in([steps[at].target, steps[at].values]))
            first, at = min([first, *(n for n in origins if isinstance(n, int))]), at - 1
        return Request.of_steps(steps[first:])

    def request_to_read(self, value: object) -> Request:
        return self.request(self._step("read", Handle(""), [value], {}))

    def name_of(self, target: Handle) -> str:
        match target.origin, target.path:
            case str(name), ():
                return f"{name}.__init__" if name in self._classes else name
            case origin, ():
                return f"{self._classes.get(origin, '')}.__call__"
            case origin, (str(method),):
                return f"{self._classes.get(origin, '')}.{method}"
            case _, (*_, str(method)):
                return f".{method}"
        return ".__call__"

    def _step(
        self,
        action: Literal["call", "set", "read"],
        target: Handle,
        arguments: Any,
        keywords: object,
        name: str = "",
    ) -> Step:
        functions: plain.Functions = []
        as_now = plain.encode(_with_handles([list(arguments), keywords]), functions)
        arguments, own_keywords = plain.decode(as_now, functions)
        return Step(len(self._steps), action, target, arguments, own_keywords, name)


class Judged:
    """Something in the student's process, waiting to be told what it should be."""

    def __init__(self, script: Script, value: object, subject: str = "") -> None:
        # No student's attribute has these names, and setting any other is a step.
        vars(self).update(__script__=script, __value__=value, __subject__=subject)

    __script__: Script
    __value__: Any
    __subject__: str

    def equals(self, expected: Any, **how: Any) -> None:
        _reading(self).returns(expected, **how)

    def matches_reference(self, **how: Any) -> None:
        _reading(self).matches_reference(**how)

    def satisfies(self, validator: Callable[[Any], object]) -> None:
        _reading(self).satisfies(validator)


class OwnValue(Judged):
    """A class, an object, a result, or an attribute or an item of one."""

    def __init__(self, script: Script, handle: Handle) -> None:
        names = [part for part in handle.path if isinstance(part, str)]
        super().__init__(script, handle, "".join(names[-1:]))

    def given(self, /, *arguments: object, **keywords: object) -> Call:
        script = self.__script__
        if (name := script.name_of(self.__value__)) in script.check.earlier_tasks:
            script.check.refuse_other_task(name)
        self(*arguments, **keywords)
        return Call(script.check, script.request())

    def __call__(self, /, *arguments: object, **keywords: object) -> "OwnValue":
        return self.__script__.call(self.__value__, arguments, keywords)

    def __getattr__(self, name: str) -> "OwnValue":
        if name.startswith("__"):
            raise AttributeError(name)
        return OwnValue(self.__script__, _below(self.__value__, name))

    def __getitem__(self, key: object) -> "OwnValue":
        if isinstance(key, slice):
            raise BadCheck("a step cannot take a slice: check the whole value, or single items")
        return OwnValue(self.__script__, _below(self.__value__, (key,)))

    def __setattr__(self, name: str, value: object) -> None:
        self.__script__.set(_below(self.__value__, name), value)

    def __repr__(self) -> str:
        return f"<your {self.__subject__ or 'object'}>"

    def __refuse(self, *_: object, **__: object) -> NoReturn:
        raise BadCheck(
            "this is in the student's process. Write `method.given(...).returns(...)` or "
            "`attribute.equals(...)`, or fetch it with `value_of(...)` from grader.checks"
        )

    __bool__ = __eq__ = __iter__ = __len__ = __array__ = __float__ = __refuse


def together(first: OwnValue, *others: OwnValue) -> Judged:
    """Several values, as one tuple."""
    return Judged(first.__script__, (first, *others))


def value_of(value: Judged) -> Any:
    """As plain data. A check that asks for it is rerun for each student."""
    request = value.__script__.request_to_read(value.__value__)
    return value.__script__.check.observe(Expectation(request, subject=value.__subject__)).result


def _reading(value: Judged) -> Call:
    script = value.__script__
    return Call(script.check, script.request_to_read(value.__value__), value.__subject__)


def _below(handle: Handle, part: str | tuple[Any]) -> Handle:
    return Handle(handle.origin, (*handle.path, part))


def _with_handles(value: object) -> Any:
    return substitute(value, lambda each: each.__value__ if isinstance(each, OwnValue) else each)
