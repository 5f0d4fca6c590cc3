"""One process's source of children, in the sandbox that was asked for or that can be had."""

import time
from functools import cache

from grader.common.errors import CannotConfine
from grader.marking.jobs import Setup
from grader.sandbox.choice import Sandbox, first_choice, open_launcher
from grader.sandbox.launcher import Launcher

_NOMINAL_SECONDS = 0.002  # What the loop in `slowness` takes on the machine that limits are for.


class Launchers:
    """One for each set of extra libraries, so that no exercise's child holds another's."""

    def __init__(self, setup: Setup) -> None:
        self.sandbox: Sandbox = first_choice(setup.sandbox)
        self._setup = setup
        self._open: dict[tuple[str, ...], Launcher] = {}
        self._proved: set[tuple[str, ...]] = set()

    @property
    def patience(self) -> float:
        """What the policy and this machine make of every time limit, whatever the sandbox."""
        return self._setup.time_factor * slowness()

    def start(self, libraries: tuple[str, ...] = ()) -> Launcher:
        """Without waiting for it."""
        if libraries not in self._open:
            self._open[libraries] = open_launcher(
                self.sandbox, self._setup.memory_mb, self.patience, libraries
            )
        return self._open[libraries]

    def proved(self, libraries: tuple[str, ...] = ()) -> Launcher:
        """Deno's children each prove their own confinement."""
        from grader.sandbox.seccomp.proof import prove_confinement

        if self.sandbox == "seccomp" and libraries not in self._proved:
            try:
                prove_confinement(self.start(libraries))
            except CannotConfine as no_seccomp:
                if self._setup.sandbox != "auto":
                    raise
                self.close()
                self.sandbox = "wasm"
                try:
                    self.start(libraries)
                except CannotConfine as error:
                    raise CannotConfine(f"{no_seccomp.args[0]}, and {error.args[0]}") from error
            self._proved.add(libraries)
        return self.start(libraries)

    def close(self) -> None:
        self._proved.clear()
        while self._open:
            self._open.popitem()[1].close()


@cache
def slowness() -> float:
    """How many times longer the time limits need to be on this machine."""

    def measure() -> float:
        start = time.thread_time()
        sum(number * number % 7 for number in range(40_000))
        return time.thread_time() - start

    return min(max(min(measure() for _ in range(3)) / _NOMINAL_SECONDS, 1.0), 20.0)
