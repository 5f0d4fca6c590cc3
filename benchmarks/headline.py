"""The project's main speed targets, each as a ratio within one run."""

from functools import partial

from benchmarks import peers
from benchmarks.bench import LOGISTIC, SEED, Bench, ms, target, targets
from benchmarks.measure import each_further, measure
from benchmarks.second_run import second_runs

_FIRST_EXERCISES = 18


def sandboxes(bench: Bench) -> None:
    """CPU for each further student with right answers, in each sandbox."""
    one, first = [bench.course.find(LOGISTIC)], bench.course.exercises[:_FIRST_EXERCISES]
    runs = []
    for size in (1, 7):
        sample = list(bench.sample(one[0], bench.right, size))
        peer = peers.nbgrader(one[0], SEED, sample, bench.scratch / f"headline-{size}")
        runs.append((size, measure(partial(peer.run, "autograde"))))
        if any(sum(tasks.values()) < one[0].points for tasks in peer.scores().values()):
            raise RuntimeError(f"nbgrader did not grade as expected: {peer.scores()}")
    nbgrader = each_further(*runs).cpu

    def compare(what: str, ours: float, theirs: float, most: float) -> None:
        target(what, f"{ms(ours)}, {ms(theirs)}", ours / theirs, most=most)

    targets()
    ours = bench.further(one, bench.right, 20, 620).cpu
    compare("seccomp, 03, to nbgrader", ours, nbgrader, 0.01)
    compare("seccomp, 03, to its floor", ours, bench.floor(one[0]), 1.5)
    ours = bench.further(first, bench.right, 4, 84).cpu
    compare("seccomp, 01 to 18, to their floor", ours, sum(map(bench.floor, first)), 1.8)
    ours = bench.further(one, bench.right, 2, 22, "--sandbox=wasm").cpu
    compare("wasm, 03, to nbgrader", ours, nbgrader, 0.5)
    ours = bench.further(first, bench.right, 2, 12, "--sandbox=wasm").cpu
    compare("wasm, 01 to 18, to 18 of nbgrader's", ours, len(first) * nbgrader, 0.1)


def second_pytest(bench: Bench) -> None:
    """CPU for a student's second `pytest` on a solved exercise, to an empty test with NumPy."""
    targets()
    for name, ours, empty in second_runs(bench.course, bench.scratch, times=3):
        target(name, f"{ms(ours)}, {ms(empty)}", ours / empty, most=1.5)
