"""Record an exercise's `play(student, figure)` as frames, and write them as a GIF or a page.

`play` is a generator. Yielding a caption ends a frame, and the next one starts without what was
plotted for it. A bare `yield` keeps what was just plotted in every frame from there on.
"""

import html
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.animation import FuncAnimation, PillowWriter
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from grader.common.errors import KataError, UsageError
from grader.course.catalog import Exercise
from grader.practice import drawing

SUFFIXES = (".gif", ".html")
FRAMES_A_SECOND = 3
_DPI = 90
# matplotlib's player fetches a font for its buttons. These characters need no network.
_OFFLINE_STYLE = """<style>
.animation, .animation img, .animation .anim-slider { max-width: 100%; }
.anim-buttons i { font: normal 14px/24px sans-serif; transform: none; }
.anim-buttons .fa-minus::before { content: "−"; }
.anim-buttons .fa-plus::before { content: "+"; }
.anim-buttons .fa-fast-backward::before { content: "|«"; }
.anim-buttons .fa-fast-forward::before { content: "»|"; }
.anim-buttons .fa-step-backward::before { content: "‹"; }
.anim-buttons .fa-step-forward::before { content: "›"; }
.anim-buttons .fa-pause::before { content: "||"; }
.anim-buttons .fa-play::before { content: "►"; }
.anim-buttons .fa-play.fa-flip-horizontal::before { content: "◄"; }
</style>"""
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
{player}
</html>
"""


@dataclass(frozen=True)
class Frame:
    caption: str
    artists: list[Artist]


@dataclass(frozen=True)
class Recording:
    """Every frame is on the one figure, hidden, so showing one runs none of the student's code."""

    title: str
    figure: Figure
    frames: list[Frame]
    interruption: KataError | None  # Why there are no more frames, if the student's code failed.

    def show(self, number: int) -> list[Artist]:
        frame = self.frames[number]
        shown = set(frame.artists)
        for artist in _plotted_on(self.figure):
            artist.set_visible(artist in shown)
        self.figure.suptitle(frame.caption, fontweight="bold")
        return frame.artists

    def fix_layout(self, space_below: float = 0) -> None:
        """Lay the figure out once, so that nothing jumps between frames."""
        self.show(-1)
        self.figure.set_layout_engine("constrained", rect=(0, space_below, 1, 1 - space_below))
        self.figure.draw_without_rendering()
        self.figure.set_layout_engine(None)

    def as_html(self, report: Callable[[str], None]) -> str:
        with matplotlib.rc_context({"savefig.dpi": _DPI}):
            player = self._animation(report).to_jshtml(FRAMES_A_SECOND, default_mode="once")
        return _OFFLINE_STYLE + re.sub(r"<link\b[^>]*>", "", player)

    def save(self, path: Path, report: Callable[[str], None]) -> None:
        if path.suffix.lower() == ".html":
            page = _PAGE.format(title=html.escape(self.title), player=self.as_html(report))
            path.write_text(page, encoding="utf-8")
        else:  # A GIF starts again by itself, so it rests on the last frame.
            animation = self._animation(report, rest=FRAMES_A_SECOND)
            animation.save(path, PillowWriter(FRAMES_A_SECOND), dpi=_DPI)

    def require_whole(self) -> None:
        if self.interruption:
            raise KataError(
                f"It stops at “{self.frames[-1].caption}”. {self.interruption}"
            ) from self.interruption.__cause__

    def _animation(self, report: Callable[[str], None], rest: int = 0) -> FuncAnimation:
        def show(number: int) -> list[Artist]:
            report(f"Drawing frame {number + 1} of {len(self.frames)}")
            return self.show(number)

        self.fix_layout()
        numbers = [*range(len(self.frames)), *[len(self.frames) - 1] * rest]
        return FuncAnimation(self.figure, show, numbers)


def record(
    exercise: Exercise,
    source: str,
    figure: Figure | None = None,
    viewer: drawing.Viewer | None = None,
) -> Recording:
    figure, viewer = figure or Figure(), viewer or drawing.Viewer()
    script, frames, interruption = load_script(exercise, viewer.settings), [], None
    try:
        with drawing.drawing_with(exercise, source, script["NEEDS"], figure, viewer) as student:
            for frame in _frames_of(script["play"](student, figure), figure):
                frames.append(frame)
                viewer.report(frame.caption)
    except KataError as error:
        if not frames:
            raise
        interruption = error
    if not frames:
        raise KataError(f"The animation of {exercise.name} has no frames.")
    return Recording(exercise.manifest.title, figure, frames, interruption)


def load_script(exercise: Exercise, settings: Mapping[str, object]) -> dict[str, Any]:
    script = drawing.load_script(exercise, settings)
    if "play" not in script:
        raise UsageError(f"The figure of {exercise.name} is a still one: it has no steps to play.")
    return script


def _frames_of(captions: Iterator[str | None], figure: Figure) -> Iterator[Frame]:
    seen, kept = set[Artist](), list[Artist]()
    for caption in captions:
        new = [artist for artist in _plotted_on(figure) if artist not in seen]
        seen.update(new)
        if caption is None:
            kept += new
            continue
        for artist in new:
            artist.set_label("")  # Or the next frame's legend would list it again.
        yield Frame(caption, kept + new)


def _plotted_on(figure: Figure) -> Iterator[Artist]:
    for axes in figure.axes:
        if axes.get_subplotspec():  # A player's controls have none.
            for kind in (axes.lines, axes.collections, axes.patches, axes.images, axes.texts):
                yield from kind
