"""The reference's version of earlier tasks, put in the place of a student's.

A method is put into the student's own class. Each side's methods may count on private attributes
that only that side sets. So where the other side's version sets some, it runs too, on a copy of the
object, and just those attributes are taken from the copy.
"""

import copy
import inspect
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

from grader.runner.messages import Load
from grader.source.outline import Outline


class StandIns:
    def __init__(self, load: Load, names: dict[str, Any], outline: Outline) -> None:
        """`names` and `outline` are the reference's. Its functions keep their own helpers."""
        self._load, self._names, self._outline = load, names, outline
        self.functions = {task: names[task] for task in load.replaced if "." not in task}
        owners = {task.partition(".")[0] for task in load.replaced if "." in task}
        self.classes = {owner: names[owner] for owner in owners}  # In case the student's is lost.

    def put_methods_into(self, own_names: dict[str, Any], own: Outline) -> None:
        load, owners = self._load, {task.partition(".")[0] for task in self._load.tasks}
        pairs = {
            name: (theirs, ours)
            for name, theirs in self._names.items()
            if isinstance(theirs, type)
            and not owners.isdisjoint(self._outline.classes.lineage(name))
            if isinstance(ours := own_names.get(name), type) and ours is not theirs
            if ours.__module__ == "__main__"  # Never a library's.
        }
        needed: set[str] = set()  # The reference's private attributes that later stand-ins use.
        given = {f"{owner}.__init__" for owner in pairs}.difference(load.tasks)
        for task in (*reversed(load.tasks), *given):
            owner, _, method = task.partition(".")
            if owner not in pairs or method not in vars(pairs[owner][0]):
                continue
            theirs, ours = (inspect.getattr_static(each, method, None) for each in pairs[owner])
            private = self._private(task, self._outline, own)
            if task in load.replaced:
                kept = () if task in load.never_called else self._private(task, own, self._outline)
                setattr(pairs[owner][1], method, _accompanied(theirs, ours, kept))
            elif private & needed:
                setattr(pairs[owner][1], method, _accompanied(ours, theirs, private))
            else:
                continue
            needed |= private
        for name, (theirs, ours) in pairs.items():
            self._names[name] = ours  # So that the stand-ins build the student's objects.
            for key, value in vars(theirs).items():
                _point_super_at(ours, value)
                if not (hasattr(ours, key) or f"{name}.{key}" in load.tasks):
                    setattr(ours, key, value)

    def _private(self, task: str, side: Outline, other: Outline) -> set[str]:
        """The attributes that this method and its helpers use, and that only its side sets."""
        owner, _, method = task.partition(".")
        stored, also_stored = (
            each.attributes(each.methods_of(owner), stored=True) for each in (side, other)
        )
        used = side.reach([task], guess=False).difference(self._load.tasks) | {task}
        helpers = [name for name in used if not name.endswith("__") or name.endswith(method)]
        methods = {each.partition(".")[2] for each in self._load.tasks}
        return side.attributes(helpers) & stored - also_stored - methods


def _accompanied(leader: Any, follower: Any, private: Collection[str]) -> Any:
    if not (private and inspect.isfunction(leader) and inspect.isfunction(follower)):
        return leader

    def method(self: object, /, *arguments: object, **keywords: object) -> Any:
        with suppress(Exception):
            twin, own_arguments, own_keywords = copy.deepcopy((self, arguments, keywords))
            try:
                follower(twin, *own_arguments, **own_keywords)
            finally:
                vars(self).update((key, vars(twin)[key]) for key in private if key in vars(twin))
        return leader(self, *arguments, **keywords)

    return method


def _point_super_at(owner: type, member: Any) -> None:
    """`super()` finds its class in a cell of the function's closure."""
    function: Callable[..., Any] = getattr(member, "__func__", getattr(member, "fget", member))
    if inspect.isfunction(function) and "__class__" in (free := function.__code__.co_freevars):
        assert function.__closure__ is not None
        function.__closure__[free.index("__class__")].cell_contents = owner
