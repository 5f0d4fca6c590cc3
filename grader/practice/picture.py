"""Show an exercise's figure, drawn or played with the student's code."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure
from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from grader.common.errors import KataError, UsageError
from grader.course.catalog import Exercise
from grader.course.work import read_source
from grader.practice import animation, drawing
from grader.practice.player import KEYS, Player
from grader.practice.status import survey


def show(exercise: Exercise, target: Path | None, settings: Mapping[str, object]) -> None:
    """In a window, unless there is a `target` or no screen."""
    suffixes = [f".{each}" for each in FigureCanvasBase.get_supported_filetypes()]
    _require_fit(target, suffixes, "a picture, such as a .png or .pdf")
    source = _source_that_ends(exercise, drawing.load_script(exercise, settings)["NEEDS"])
    window, target = (
        None if target else _window(exercise),
        target or _place(exercise.own_figure, settings),
    )
    with _progress() as report:
        figure = drawing.draw(exercise, source, window, drawing.Viewer(settings, report=report))
    if window:
        _wait_for_window()
    else:
        drawing.save(figure, target)
        print(f"Saved {target}")


def play(exercise: Exercise, target: Path | None, settings: Mapping[str, object]) -> None:
    """As `show`. If the student's code fails on the way, the steps before that are played."""
    _require_fit(target, list(animation.SUFFIXES), "a .gif or .html file with --play")
    source = _source_that_ends(exercise, animation.load_script(exercise, settings)["NEEDS"])
    window, target = (
        None if target else _window(exercise),
        target or _place(exercise.own_animation, settings),
    )
    with _progress() as report:
        viewer = drawing.Viewer(settings, report=report)
        recording = animation.record(exercise, source, window, viewer)
        if not window:
            recording.save(target, report)
    if window:
        _player = Player(recording)
        print(KEYS)
        _wait_for_window()
    else:
        print(f"Saved {target}")
    recording.require_whole()


def _place(usual: Path, settings: Mapping[str, object]) -> Path:
    """The lesson's page shows the usual one, and its text is about the default settings."""
    return Path(f"my_experiment{usual.suffix}") if settings else usual


def _require_fit(target: Path | None, suffixes: list[str], kind: str) -> None:
    """Before the drawing, which may take minutes."""
    if target and target.suffix.lower() not in suffixes:
        raise UsageError(f"--save must name {kind}, not {target}.")
    if target and not target.parent.is_dir():
        raise UsageError(f"--save names a file in {target.parent}, which is no folder.")


def _window(exercise: Exercise) -> Figure | None:
    """None where there is no screen."""
    from matplotlib import pyplot

    window = pyplot.figure(exercise.manifest.title)
    return window if window.canvas.required_interactive_framework else None


def _wait_for_window() -> None:
    from matplotlib import pyplot

    print("Close the window when you have seen enough.", flush=True)
    pyplot.show()


@contextmanager
def _progress() -> Iterator[Callable[[str], None]]:
    """On a terminal, a line with a clock that runs on through a long call."""
    print("Drawing with your code. With loops in plain Python, this can take minutes.", flush=True)
    columns = (
        SpinnerColumn("line"),
        TimeElapsedColumn(),
        TextColumn("{task.description}", markup=False),
    )
    console = Console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Running your code")
        yield lambda doing: bar.update(task, description=doing)


def _source_that_ends(exercise: Exercise, needs: tuple[str, ...]) -> str:
    """The checks find an endless loop far sooner than a figure would. A wrong answer is drawn."""
    (status,) = survey([exercise])
    progress, advice = status.progress, f"Run `pytest exercises/{exercise.name}` to see why."
    if broken := progress.named("broken"):
        if stuck := [task for task in progress.accidents if task in needs]:
            raise KataError(f"The figure needs {stuck[0]}, which hangs or crashes. {advice}")
        print(f"The figure may be off, as checks fail for {', '.join(broken)}. {advice}")
    return read_source(status.path)
