"""Options that several commands take, and that mean the same in each."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import Any

from grader.course.catalog import Course, Exercise
from grader.gradebook.policy import Policy
from grader.gradebook.policy_file import policies_at_hand, read_policy

SANDBOX_OPTIONS = ("--sandbox", "--no-sandbox")


def count(text: str) -> int:
    if int(text) < 1:
        raise ArgumentTypeError("must be 1 or more")
    return int(text)


def seed(text: str) -> int:
    if not 0 <= int(text) < 2**63:
        raise ArgumentTypeError("must be a whole number from 0 to 2**63 - 1")
    return int(text)


_OPTIONS: dict[str, dict[str, Any]] = {
    "-a --assignment": {"default": "", "metavar": "NAME", "help": "one that course.toml declares"},
    "-e --exercise": {"action": "append", "default": [], "help": "only this one; may be repeated"},
    "--out": {"type": Path, "default": Path("grades"), "metavar": "DIR", "help": "default: grades"},
    "--course": {"type": Path, "metavar": "DIR", "help": "default: the gradebook's own"},
    "-j --jobs": {"type": count, "metavar": "N", "help": "how many at once (default: all cores)"},
    "--seed": {"type": seed, "metavar": "N", "help": "of the hidden data (default: a secret one)"},
    "--policy": {"type": Path, "metavar": "TOML", "help": "the rules (default: course.toml)"},
    "--sandbox": {
        "choices": ("seccomp", "wasm"),
        "default": "auto",
        "help": "default: seccomp where it can be had, and wasm elsewhere",
    },
    "--no-sandbox": {
        "dest": "sandbox",
        "action": "store_const",
        "const": "none",
        "default": "auto",
        "help": "run students' code without confinement",
    },
}
_EITHER_OR = (("-a", "-e"), SANDBOX_OPTIONS)


def add_options(parser: ArgumentParser, *names: str) -> None:
    groups: dict[str, Any] = {}
    for pair in _EITHER_OR:
        if {*pair} <= {*names}:
            groups |= dict.fromkeys(pair, parser.add_mutually_exclusive_group())
    for flags, settings in _OPTIONS.items():
        if (flag := flags.split()[0]) in names:
            groups.get(flag, parser).add_argument(*flags.split(), **settings)


def policy_of(course: Course, named: Path | None = None) -> Policy:
    path = named or next(iter(policies_at_hand(course)), None)
    return read_policy(path, course) if path else Policy()


def chosen_exercises(course: Course, arguments: Namespace) -> tuple[Exercise, ...]:
    """Those of -a or -e, or else all."""
    if not arguments.assignment:
        return course.select(arguments.exercise)
    policy = policy_of(course, getattr(arguments, "policy", None))
    return course.select(policy.exercises_of(arguments.assignment))
