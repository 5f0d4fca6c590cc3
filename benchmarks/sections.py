"""The measurements. Each prints Markdown tables."""

import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks import copies, headline, peers
from benchmarks.bench import GRADE, LOGISTIC, SEED, Bench, heading, ms, row, shares, target, targets
from benchmarks.floor import bare_fork
from benchmarks.measure import (
    GRADER,
    Cost,
    command,
    command_with_memory,
    each_further,
    measure,
    medians,
)
from grader.course.catalog import Exercise

PYTEST = str(Path(sys.executable).with_name("pytest"))


def against_peers(bench: Bench) -> None:
    """One exercise, graded by us, nbgrader, Otter and a pytest process for each student."""
    exercise = bench.course.find(LOGISTIC)
    right, mixed = (bench.further([exercise], each, 20, 620) for each in (bench.right, bench.mixed))
    floor = bench.floor(exercise)
    set_ups: dict[str, Callable[..., peers.Peer]] = {
        "nbgrader": peers.nbgrader,
        "pytest": peers.pytest_each,
    }
    if bench.otter_python:
        set_ups["Otter"] = partial(peers.otter, python=bench.otter_python)

    heading("CPU for each further submission", "All right", "Realistic mix")
    row("The floor", ms(floor), "")
    row("ML Kata, reports included", ms(right.cpu), ms(mixed.cpu))
    kinds = bench.right, bench.mixed
    wasm = (bench.further([exercise], each, 3, 21, "--sandbox=wasm") for each in kinds)
    row("The same with `--sandbox wasm`", *(ms(each.cpu) for each in wasm))
    further: dict[str, list[Cost]] = {}
    nbgrader_300 = 0.0
    for name, set_up in set_ups.items():
        for kind, choose in (("right", bench.right), ("mixed", bench.mixed)):
            runs: dict[str, list[tuple[int, Cost]]] = {}
            for size in (1, 7):
                sample = list(bench.sample(exercise, choose, size))
                peer = set_up(exercise, SEED, sample, bench.scratch / f"{kind}-{size}")
                for step in peer.steps:
                    runs.setdefault(step, []).append((size, measure(partial(peer.run, step))))
                full = [sum(tasks.values()) == exercise.points for tasks in peer.scores().values()]
                if full != [kind == "right" or number % 3 > 0 for number in range(size)]:
                    raise RuntimeError(f"{name} did not grade as expected: {peer.scores()}")
            for step, (few, many) in runs.items():
                further.setdefault(f"{name} {step}", []).append(each_further(few, many))
                if (name, kind) == ("nbgrader", "mixed"):
                    nbgrader_300 += few[1].clock + 299 * each_further(few, many).clock
    for name, costs in further.items():
        row(name.removesuffix(" grade"), *(ms(each.cpu) for each in costs))

    ours_300 = bench.grade(bench.download([exercise], bench.mixed, 300)).clock
    pytest = further["pytest grade"][0].cpu
    targets()
    target(
        "A pytest process to ours, CPU",
        f"{ms(pytest)}, {ms(right.cpu)}",
        pytest / right.cpu,
        least=25,
    )
    target(
        "The mix to all right", f"{ms(mixed.cpu)}, {ms(right.cpu)}", mixed.cpu / right.cpu, most=2.5
    )
    figures = f"{nbgrader_300:.0f} s (from a sample), {ours_300:.1f} s"
    target(
        "300 students by the clock, nbgrader to ours", figures, nbgrader_300 / ours_300, least=50
    )


def accidents(bench: Bench) -> None:
    """What trying tasks again costs, and what an endless loop does."""
    exercise = bench.course.find(LOGISTIC)
    answers = bench.answers[exercise]
    kinds = {
        "Right": ({}, 220),
        "`predict` is wrong: nothing is tried again": ({"predict": "return X[:, 0]"}, 220),
        "`sigmoid` is wrong: four tasks are tried again": (
            {"sigmoid": "return 1 / (1 + np.exp(z))"},
            220,
        ),
        "`sigmoid` sleeps for ever": ({"sigmoid": "import time\ntime.sleep(1e9)"}, 220),
        "`sigmoid` loops for ever (its limit is 2 s)": ({"sigmoid": "while True:\n    pass"}, 8),
    }
    heading("Each further submission", "CPU")
    for name, (bodies, size) in kinds.items():
        choose = partial(_always, answers.with_bodies(bodies))
        row(name, ms(bench.further([exercise], choose, 2, size).cpu))


def _always(source: str, exercise: Exercise, number: int) -> str:
    return source


def each_exercise(bench: Bench) -> None:
    """Every exercise against its floor."""
    fork = bare_fork()
    heading("Exercise", "Floor", "Ours", f"1.5 floors + 3 forks of {ms(fork)}", "")
    for exercise in bench.course.exercises:
        ours, floor = bench.further([exercise], bench.right, 4, 154).cpu, bench.floor(exercise)
        allowed = 1.5 * floor + 3 * fork
        row(
            exercise.name,
            ms(floor),
            ms(ours),
            ms(allowed),
            "met" if ours <= allowed else "**missed**",
        )


def whole_course(bench: Bench) -> None:
    """All the exercises at once: against the floor, on two cores, and with nothing changed."""
    exercises = bench.course.exercises
    few = bench.grade(bench.download(exercises, bench.right, 4), "--jobs=1")
    folder = bench.download(exercises, bench.right, 300)
    one, two = bench.grade(folder, "--jobs=1"), bench.grade(folder, "--jobs=2")
    again = bench.grade(folder, "--jobs=2", again=True)
    if min(shares(folder)) < 1:
        raise RuntimeError(f"a right answer lost marks: see {folder}")
    ours, floor = each_further((4, few), (300, one)).cpu, sum(map(bench.floor, exercises))

    targets()
    target("Ours to the floor, CPU a student", f"{ms(ours)}, {ms(floor)}", ours / floor, most=1.5)
    figures = f"{one.clock:.1f} s, {two.clock:.1f} s ({two.cpu:.0f} s of CPU)"
    target("One core to two, 300 students", figures, one.clock / two.clock, least=1.7)
    figures = f"{again.clock:.1f} s, {two.clock:.1f} s"
    target("A rerun to the first run, 300 students", figures, again.clock / two.clock, most=0.1)


def commands(bench: Bench) -> None:
    """How long one person waits, by the clock."""
    exercise = bench.course.find(LOGISTIC)
    single = bench.download([exercise], bench.right, 1)
    peer = peers.pytest_each(exercise, SEED, list(bench.sample(exercise, bench.right, 1)), single)
    stubs, solved = bench.scratch / "stubs", bench.scratch / "solved"
    for copy in (stubs, solved):
        command([GRADER, "release", copy], bench.scratch)
    for each in bench.course.exercises:
        shutil.copy(each.reference, Exercise(solved, each.name).work)
    (single / "test_empty.py").write_text("import numpy\n\ndef test_nothing():\n    pass\n")

    def compare(
        what: str, ours: Callable[[], Cost], theirs: Callable[[], Cost], most: float
    ) -> None:
        first, second = medians(ours, theirs, times=7)
        target(
            what, f"{ms(first.clock)}, {ms(second.clock)}", first.clock / second.clock, most=most
        )

    def first_status() -> Cost:
        shutil.rmtree(solved / ".mlkata", ignore_errors=True)
        return command([GRADER, "status"], solved)

    # As in a student's environment, which has none of the plugins of the kit's own tests.
    pytest = [PYTEST, "--disable-plugin-autoload"]
    numpy = partial(command, [sys.executable, "-c", "import numpy"], stubs)
    targets()
    compare(
        "One submission, cold, to a pytest process",
        partial(bench.grade, single),
        partial(measure, partial(peer.run, "grade")),
        1,
    )
    compare(
        "`grader --help` to importing NumPy", partial(command, [GRADER, "--help"], stubs), numpy, 2
    )
    compare(
        "`grader hint` to importing NumPy",
        partial(command, [GRADER, "hint", "03"], stubs),
        numpy,
        2,
    )
    compare(
        "`pytest` on a stub to an empty test",
        partial(command, [*pytest, f"exercises/{LOGISTIC}"], stubs, 1),
        partial(command, [*pytest, "test_empty.py"], single),
        1.5,
    )
    compare(
        "A first `grader status`, all solved, to `pytest` on one exercise",
        first_status,
        partial(command, [*pytest, f"exercises/{LOGISTIC}"], solved),
        2,
    )


def scale(bench: Bench) -> None:
    """From 1,000 students to 10,000, on one exercise."""
    exercises = [bench.course.find(LOGISTIC)]
    folders = [bench.download(exercises, bench.mixed, size) for size in (1000, 10_000)]
    (small, small_peak), (large, large_peak) = (
        command_with_memory(GRADE, each) for each in folders
    )
    targets()
    target(
        "10,000 students to 1,000, by the clock",
        f"{large.clock:.0f} s, {small.clock:.1f} s",
        large.clock / small.clock,
        most=11,
    )
    figures = f"{large_peak:.0f} MB, {small_peak:.0f} MB"
    target("The same, in peak memory", figures, large_peak / small_peak, most=2)
    if browser := shutil.which("chromium"):
        print(f"\nThe class page of 10,000 loads in {ms(_load_time(browser, folders[1]))}.")


def _load_time(browser: str, folder: Path) -> float:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=browser).new_page()
        page.goto((folder / "grades/class.html").as_uri())
        return float(page.evaluate("new Promise(requestAnimationFrame)")) / 1000


SECTIONS = {
    "sandboxes": headline.sandboxes,
    "second-pytest": headline.second_pytest,
    "peers": against_peers,
    "accidents": accidents,
    "exercises": each_exercise,
    "course": whole_course,
    "commands": commands,
    "scale": scale,
    "copies": copies.accuracy,
    "copies-cost": copies.cost,
}
