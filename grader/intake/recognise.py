"""Which exercise a file is for, going by its name and by the functions that it defines."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from grader.course.catalog import Exercise
from grader.source.answers import Question, Words
from grader.source.stubs import defined_names

# For an exercise: the assignment that asks questions on it, and the lines of its notebook.
Released = Callable[[str], tuple[str, set[Words]]]

CODE_SUFFIX = re.compile(r"(\.py|\.ipynb){1,3}(\.txt|\.json)?$", re.IGNORECASE)
# What browsers, file managers, Colab and Canvas add to the name of a second copy.
_COPY_MARK = re.compile(
    r"^copy of |([ _]?\((?P<count>\d+)\)|-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"
    r"|[ -](?P<clash>\d\d?)|[ _-]+copy)$"
)


@lru_cache(maxsize=256)
def original_name(path: str) -> tuple[str, int]:
    """`Knn (2).PY` is copy 2 of `knn`."""
    stem, copy = CODE_SUFFIX.sub("", path.rpartition("/")[2][-255:]).lower().strip(), 0
    while mark := _COPY_MARK.search(stem):
        copy = max(copy, int((mark["count"] or mark["clash"] or "1")[:6]))
        stem = stem[: mark.start()] + stem[mark.end() :]
    return _snake(CODE_SUFFIX.sub("", stem)), copy


class Recogniser:
    """Knows the whole course, since `fit` and `predict` alone point to no exercise."""

    def __init__(
        self,
        exercises: Sequence[Exercise],
        questions: Sequence[Question] = (),
        released: Released | None = None,
    ) -> None:
        self.questions, self.released = questions, released
        self.tasks = {each.name: frozenset(each.task_names) for each in exercises}
        self._by_name = {each.manifest.module: each.name for each in exercises}
        self._by_name |= {_snake(each.name): each.name for each in exercises}

    def named_by(self, path: str) -> str | None:
        return self._by_name.get(original_name(path)[0])

    def is_scaffolding(self, filename: str) -> bool:
        """Whether the course or its tools put this file there."""
        stem = original_name(filename)[0]
        if stem.startswith("test_"):
            return stem.removeprefix("test_").removeprefix("hidden_") in self._by_name
        return stem in ("figure", "conftest", "setup", "init") and stem not in self._by_name

    def exercises_of(self, path: str, source: str) -> tuple[list[str], bool]:
        """What a file may be for, and whether that is sure, as it is not of a mere helper."""
        named = self.named_by(path)
        # Nearly every file ends here, and looking for a few names is quicker than listing all.
        if named and all(f"\ndef {task}(" in source for task in self.tasks[named]):
            return [named], True
        defined = defined_names(source)
        whole = [name for name, tasks in self.tasks.items() if tasks <= defined]
        rest = defined.difference(*(self.tasks[name] for name in whole))
        if named and (named in whole or not whole or rest & self.tasks[named]):
            return [named], True
        if whole:
            return whole, True
        shared = {name: len(tasks & defined) for name, tasks in self.tasks.items()}
        most = max(shared.values())
        nearest = [name for name, number in shared.items() if number == most > 0]
        return nearest, len(nearest) == 1 and 2 * most > len(self.tasks[nearest[0]])


def _snake(text: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", text.lower()))
