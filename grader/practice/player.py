"""A recording in a window: a button to pause, a slider, and keys to take single steps."""

from matplotlib.backend_bases import Event, KeyEvent
from matplotlib.widgets import Button, Slider

from grader.course.figures import BLUE
from grader.practice.animation import FRAMES_A_SECOND, Recording

KEYS = "Space pauses and plays. The left and right arrows take one step."


class Player:
    """matplotlib holds its callbacks weakly, so keep this for as long as the window is open."""

    def __init__(self, recording: Recording) -> None:
        figure, self._recording = recording.figure, recording
        self._last, self._is_playing = len(recording.frames) - 1, False
        recording.fix_layout(space_below=0.1)
        self.button = Button(figure.add_axes((0.02, 0.02, 0.08, 0.06)), "")
        self.button.on_clicked(self._toggle)
        track = figure.add_axes((0.13, 0.02, 0.83, 0.06))
        self.slider = Slider(
            track, "", 0, max(self._last, 1), valstep=range(self._last + 1), color=BLUE
        )
        self.slider.valtext.set_visible(False)  # The caption says where we are.
        self.slider.on_changed(self._go_by_hand)
        figure.canvas.mpl_connect("key_press_event", self._on_key)
        self._timer = figure.canvas.new_timer(1000 // FRAMES_A_SECOND)
        self._timer.add_callback(self.advance)
        figure.canvas.mpl_connect("close_event", lambda _: self._timer.stop())
        self._go(0)
        self._set_playing(True)

    def advance(self) -> None:
        self._go(self.slider.val + 1)
        if self.slider.val == self._last:
            self._set_playing(False)

    def _go(self, number: float) -> None:
        number = min(max(int(number), 0), self._last)
        self._recording.show(number)
        self.slider.eventson = False
        self.slider.set_val(number)
        self.slider.eventson = True

    def _go_by_hand(self, number: float) -> None:
        self._set_playing(False)
        self._go(number)

    def _toggle(self, _: Event) -> None:
        if self.slider.val == self._last:
            self._go(0)
        self._set_playing(not self._is_playing)

    def _set_playing(self, is_playing: bool) -> None:
        self._is_playing = is_playing
        self._timer.start() if is_playing else self._timer.stop()
        self.button.label.set_text("Pause" if is_playing else "Play")
        self._recording.figure.canvas.draw_idle()

    def _on_key(self, event: Event) -> None:
        key = event.key if isinstance(event, KeyEvent) else None
        if key == " ":
            self._toggle(event)
        elif key in ("left", "right"):
            self._go_by_hand(self.slider.val + (1 if key == "right" else -1))
