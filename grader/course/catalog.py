"""Which exercises a course has, and where each one keeps its files."""

import os
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Self, TypeVar

import msgspec

from grader.common.errors import UsageError
from grader.common.text import closest

MANIFEST = "exercise.toml"
PACKAGE = Path(__file__).resolve().parent.parent

T = TypeVar("T")
Positive = Annotated[float, msgspec.Meta(gt=0, le=1e6)]


class Task(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One function, or one method as in `KNN.fit`, for the student to write."""

    name: str
    points: Annotated[float, msgspec.Meta(ge=0, le=1e6)]  # With none, the task is dropped.
    hints: tuple[str, ...] = ()
    seconds: Positive = 2.0  # CPU time for all of its checks together
    forbid: tuple[str, ...] = ()  # Calls that would do its work, such as `numpy.cov`.


class Manifest(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The contents of an `exercise.toml`."""

    title: str
    module: Annotated[str, msgspec.Meta(pattern=r"^[a-z][a-z0-9_]*$")]
    tasks: Annotated[tuple[Task, ...], msgspec.Meta(min_length=1)] = msgspec.field(name="task")
    teaches: str = ""
    needs: tuple[str, ...] = ()
    format: Annotated[int, msgspec.Meta(ge=1, le=2)] = 1  # From 2, the audit asks for more.
    libraries: tuple[Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z]\w*$")], ...] = ()

    def __post_init__(self) -> None:
        if not any(task.points for task in self.tasks):
            raise ValueError("at least one task needs points")


def read_toml(path: Path, shape: type[T]) -> T:
    """Read a settings file, or say which file and which key is wrong."""
    try:
        return msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8-sig")), shape)
    except (OSError, ValueError, msgspec.ValidationError) as error:
        raise UsageError(f"{path}: {error}") from error


@dataclass(frozen=True)
class _Place:
    """An attribute of an exercise that gives one of its paths."""

    pattern: str

    def __get__(self, exercise: "Exercise", owner: type) -> Path:
        return exercise.root / self.pattern.format(exercise)


@dataclass(frozen=True)
class Exercise:
    """A folder in `exercises/`, for students, and its secret twin in `solutions/`."""

    root: Path
    name: str

    folder = _Place("exercises/{0.name}")
    manifest_file = _Place(f"exercises/{{0.name}}/{MANIFEST}")
    lesson = _Place("exercises/{0.name}/README.md")
    work = _Place("exercises/{0.name}/{0.filename}")  # The stub, or what became of it.
    notebook = _Place("exercises/{0.name}/{0.name}.ipynb")
    blank_notebook = _Place("exercises/{0.name}/blank_notebook.json")  # As it was released.
    visible_suite = _Place("exercises/{0.name}/test_{0.filename}")
    recorded = _Place("exercises/{0.name}/recorded.json")  # What `grader build` derives.
    figure_script = _Place("exercises/{0.name}/figure.py")
    figure_image = _Place("exercises/{0.name}/figure.png")
    own_figure = _Place("exercises/{0.name}/my_figure.png")
    own_animation = _Place("exercises/{0.name}/my_figure.gif")
    estimators = _Place("exercises/{0.name}/estimators.py")  # For `grader.library`.
    secrets = _Place("solutions/{0.name}")
    reference = _Place("solutions/{0.name}/{0.filename}")
    hidden_suite = _Place("solutions/{0.name}/test_hidden_{0.filename}")
    mistakes = _Place("solutions/{0.name}/mistakes.toml")

    @cached_property
    def manifest(self) -> Manifest:
        return read_toml(self.manifest_file, Manifest)

    @cached_property
    def tasks(self) -> tuple[Task, ...]:
        """Those that are checked and counted."""
        return tuple(task for task in self.manifest.tasks if task.points)

    @cached_property
    def task_names(self) -> tuple[str, ...]:
        return tuple(task.name for task in self.tasks)

    @cached_property
    def all_task_names(self) -> tuple[str, ...]:
        """Also the dropped ones, which are still in the stub, and which others may call."""
        return tuple(task.name for task in self.manifest.tasks)

    @property
    def lesson_pictures(self) -> list[Path]:
        """Those that only the lesson shows, so that no grade depends on them."""
        return sorted(self.folder.glob("lesson_*.png"))

    @property
    def classes(self) -> set[str]:
        """Those that have a method among the tasks."""
        return {name.partition(".")[0] for name in self.all_task_names if "." in name}

    @property
    def libraries(self) -> tuple[str, ...]:
        """What its tasks may import, besides NumPy and the everyday standard library."""
        return self.manifest.libraries

    @property
    def points(self) -> float:
        return sum(task.points for task in self.tasks)

    @property
    def filename(self) -> str:
        return f"{self.manifest.module}.py"

    @property
    def other_answers(self) -> list[Path]:
        return sorted((self.secrets / "answers").glob("*.py"))

    def is_class(self, name: str) -> bool:
        """Whether `student.<name>` means a class. One without tasks is known by its capital."""
        return name in self.classes or (name[0].isupper() and name not in self.all_task_names)

    def task(self, name: str) -> Task:
        """A method may go without its class, if no other task has its name."""
        for task in self.manifest.tasks:
            if task.name == name:
                return task
        methods = [task for task in self.manifest.tasks if task.name.endswith(f".{name}")]
        if len(methods) == 1:
            return methods[0]
        raise _unknown(f"task of {self.name}", name, {task: task for task in self.task_names})


@dataclass(frozen=True)
class Course:
    """A folder that holds `exercises/` and, for instructors, `solutions/`."""

    root: Path

    @classmethod
    def locate(cls, *, with_solutions: bool = False) -> Self:
        """The course named by MLKATA_COURSE, else the one around us, else the installed one."""
        if named := os.environ.get("MLKATA_COURSE"):
            places = [Path(named).resolve()]
        else:
            places = [Path.cwd(), *Path.cwd().parents, PACKAGE / "bundled", PACKAGE.parent]
        for place in places:
            course = cls(place)
            if course.exercises and (course.has_solutions or not with_solutions):
                return course
        wanted = "exercises/ and solutions/" if with_solutions else "exercises/"
        raise UsageError(f"No course found in {places[0]}. Go to the folder that holds {wanted}.")

    @classmethod
    def around(cls, path: Path) -> Self | None:
        """The nearest course, with its solutions, that this is in."""
        places = (path.resolve(), *path.resolve().parents)
        return next((course for course in map(cls, places) if course.is_whole), None)

    @cached_property
    def exercises(self) -> tuple[Exercise, ...]:
        manifests = sorted(self.root.glob(f"exercises/*/{MANIFEST}"))
        return tuple(Exercise(self.root, path.parent.name) for path in manifests)

    @property
    def has_solutions(self) -> bool:
        return (self.root / "solutions").is_dir()

    @property
    def is_whole(self) -> bool:
        return self.has_solutions and bool(self.exercises)

    @property
    def is_installed(self) -> bool:
        """Whether this is the course that came with the package, in a wheel or in a clone."""
        return self.is_bundled or self.root == PACKAGE.parent

    @property
    def is_bundled(self) -> bool:
        """Whether this is the copy inside the installed package, which nobody should edit."""
        return self.root == PACKAGE / "bundled"

    def find(self, spelling: str) -> Exercise:
        """Look up a number, with or without its zero, `knn`, `knn.py` or `exercises/19_knn`."""
        path = Path(spelling.replace("\\", "/")).resolve()
        words = [path.stem.lower(), path.parent.name.lower() if path.suffix else ""]
        known: dict[str, Exercise] = {}
        for exercise in self.exercises:
            number, _, topic = exercise.name.lower().partition("_")
            known |= dict.fromkeys((exercise.name.lower(), topic), exercise)
            if number.isdecimal():
                known |= dict.fromkeys((number, str(int(number))), exercise)
        if words[0] not in known:  # Only now is it worth reading every manifest.
            known = {each.manifest.module: each for each in self.exercises} | known
        for word in words:
            if word and word in known:
                return known[word]
        raise _unknown("exercise", spelling, {word: each.name for word, each in known.items()})

    def select(self, spellings: Iterable[str]) -> tuple[Exercise, ...]:
        """The named exercises in course order, or all of them if none is named."""
        chosen = {self.find(spelling) for spelling in spellings}
        return tuple(each for each in self.exercises if each in chosen or not chosen)


def _unknown(kind: str, spelling: str, names: dict[str, str]) -> UsageError:
    # A number is no misspelling: that exercise may just not have been released.
    if not spelling.isdecimal() and (close := closest(Path(spelling).name.lower(), names)):
        return UsageError(f"No {kind} is called {spelling!r}. Did you mean {names[close]}?")
    choices = ", ".join(dict.fromkeys(names.values()))
    return UsageError(f"No {kind} is called {spelling!r}. Choose from: {choices}.")
