"""Which exercise a file is for, going by its name and by the functions that it defines."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache

from grader.course.catalog import Exercise
from grader.source.stubs import defined_names, written_tasks

CODE_SUFFIX = re.compile(r"(\.py|\.ipynb)+(\.txt|\.json)?$", re.IGNORECASE)
# What browsers, file managers, Colab and Canvas add to the name of a second copy.
_COPY_MARK = re.compile(
    r"^copy of |([ _]?\((?P<count>\d+)\)|-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"
    r"|[ -](?P<clash>\d\d?)|[ _-]+copy)$"
)


def is_leftover(source: str, tasks: Collection[str], to_beat: int) -> bool:
    """Whether this is a stub or a fragment, beside a file with `to_beat` tasks written."""
    written = len(written_tasks(source, tasks))
    return written < to_beat and not (written and defined_names(source).issuperset(tasks))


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

    def __init__(self, exercises: Sequence[Exercise]) -> None:
        self.tasks = {each.name: frozenset(each.task_names) for each in exercises}
        self._names = {each.name: {_snake(each.name), each.manifest.module} for each in exercises}
        self._by_name: dict[str, list[str]] = {}
        for exercise, names in self._names.items():
            for name in names:
                self._by_name.setdefault(name, []).append(exercise)
        uses = Counter(task for tasks in self.tasks.values() for task in tasks)
        self._distinctive = {task for task, count in uses.items() if count == 1}

    def is_exercise_folder(self, name: str) -> bool:
        return name in self.tasks or name == "exercises"

    def named_by(self, path: str) -> list[str]:
        return self._by_name.get(original_name(path)[0], [])

    def is_scaffolding(self, filename: str) -> bool:
        """Whether the course or its tools put this file there."""
        stem = original_name(filename)[0]
        if stem.startswith("test_"):
            return stem.removeprefix("test_").removeprefix("hidden_") in self._by_name
        return stem in ("figure", "conftest", "setup", "init") and stem not in self._by_name

    def surely(self, path: str, defined: set[str]) -> list[str]:
        """The exercises that this file is for: by its name, unless its functions say otherwise."""
        named = self.named_by(path)
        if len(named) == 1 and self.tasks[named[0]] <= defined:
            return named
        hinted = self._hinted(path)
        found = self._by_functions(defined, hinted)
        own = [each for each in named if self.tasks[each] & defined & self._distinctive]
        return own or found or named[:1]

    def perhaps(self, defined: set[str]) -> list[str]:
        """The exercises that share the most names with a file that is not surely any's."""
        hits = {exercise: len(tasks & defined) for exercise, tasks in self.tasks.items()}
        most = max(hits.values())
        return [exercise for exercise, count in hits.items() if count == most > 0]

    def _hinted(self, path: str) -> set[str]:
        """Those mentioned in a path like `hw3/mira_knn_final.py`."""
        words = f"_{_snake(path)}_"
        return {
            each for name, some in self._by_name.items() if f"_{name}_" in words for each in some
        }

    def _by_functions(self, defined: set[str], hinted: set[str]) -> list[str]:
        """One file may hold several exercises, but each function counts for only one of them."""
        found: list[str] = []
        while fits := {
            exercise: (len(hits), len(hits) / len(tasks), exercise in hinted)
            for exercise, tasks in self.tasks.items()
            if self._is_telling(hits := tasks & defined, tasks, exercise in hinted)
        }:
            best = max(fits, key=fits.__getitem__)
            hits = self.tasks[best] & defined
            if sum(fits[each] == fits[best] and hits <= self.tasks[each] for each in fits) > 1:
                break  # Two exercises explain the same functions equally well.
            found.append(best)
            defined = defined - hits
        return found

    def _is_telling(self, hits: frozenset[str], tasks: frozenset[str], hinted: bool) -> bool:
        """All the tasks, or two signs out of: half of them, one that is its alone, its name."""
        signs = (2 * len(hits) >= len(tasks), bool(hits & self._distinctive), hinted)
        return hits == tasks or sum(signs) >= 2


def _snake(text: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", text.lower()))
