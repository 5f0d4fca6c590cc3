"""Start a new exercise as a renamed copy of a small one that works."""

import keyword
import re
import sys
from importlib.util import find_spec
from pathlib import Path

from grader.common.errors import UsageError
from grader.course.catalog import Course, Exercise

STARTER = Path(__file__).with_name("starter")
_LIBRARIES = {"catboost", "lightgbm", "pandas", "seaborn", "statsmodels", "torch", "xgboost"}


def scaffold(course: Course, name: str) -> Exercise:
    """`name` is `19_knn`, or `knn` for the next free number."""
    if course.is_bundled:
        raise UsageError("This course is inside the installed package. Copy it: `grader init DIR`.")
    if not (parts := re.fullmatch(r"(?:([0-9]+)_)?([a-z][a-z0-9_]*)", name)):
        raise UsageError(f"Call it something like 19_knn or knn, in lower case, not {name!r}.")
    taken = {int(found[0]) for each in course.exercises if (found := re.match(r"\d+", each.name))}
    number, module = int(parts[1] or max(taken, default=0) + 1), parts[2]
    exercise = Exercise(course.root, f"{number:02}_{module}")
    if number in taken or exercise.folder.exists() or exercise.secrets.exists():
        raise UsageError(f"There already is an exercise numbered {number:02}.")
    in_use = {"estimators", "figure", *(each.manifest.module for each in course.exercises)}
    if module in in_use or keyword.iskeyword(module) or shadows_a_library(module, exercise):
        raise UsageError(f"{module}.py is the name of a library or of another file. Pick another.")

    for side, folder in (("exercises", exercise.folder), ("solutions", exercise.secrets)):
        for source in (STARTER / side).rglob("*"):
            if source.suffix in (".md", ".py", ".toml"):
                text = source.read_text(encoding="utf-8")
                text = re.sub(
                    "(00_)?starter", lambda old: exercise.name if old[1] else module, text
                )
                path = folder / str(source.relative_to(STARTER / side)).replace("starter", module)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(text.encode())
    return exercise


def shadows_a_library(module: str, exercise: Exercise) -> bool:
    if module in sys.stdlib_module_names or module in _LIBRARIES:
        return True
    spec = find_spec(module)
    return bool(spec and spec.origin and not spec.origin.startswith(str(exercise.folder)))
