"""Show an exercise's figure, drawn with the student's code."""

from pathlib import Path

from matplotlib.backend_bases import FigureCanvasBase

from grader.common.errors import KataError, UsageError
from grader.course.catalog import Exercise
from grader.course.work import read_source
from grader.practice import drawing
from grader.practice.status import survey


def show(exercise: Exercise, target: Path | None) -> None:
    """In a window, unless there is a `target` or no screen."""
    if target and target.suffix[1:].lower() not in FigureCanvasBase.get_supported_filetypes():
        raise UsageError(f"--save must name a picture, such as a .png or .pdf, not {target}.")
    source = _source_that_ends(exercise)
    if target is None:
        from matplotlib import pyplot

        window = pyplot.figure(exercise.manifest.title)
        if window.canvas.required_interactive_framework:
            drawing.draw(exercise, source, window)
            print("Close the window when you have seen enough.", flush=True)
            pyplot.show()
            return
        target = exercise.own_figure
    drawing.save(drawing.draw(exercise, source), target)
    print(f"Saved {target}")


def _source_that_ends(exercise: Exercise) -> str:
    """The checks find an endless loop far sooner than a figure would. A wrong answer is drawn."""
    (status,) = survey([exercise])
    progress, advice = status.progress, f"Run `pytest exercises/{exercise.name}` to see why."
    if broken := progress.named("broken"):
        needs = drawing.load_script(exercise)["NEEDS"]
        if stuck := [task for task in progress.accidents if task in needs]:
            raise KataError(f"The figure needs {stuck[0]}, which hangs or crashes. {advice}")
        print(f"The figure may be off, as checks fail for {', '.join(broken)}. {advice}")
    return read_source(status.path)
