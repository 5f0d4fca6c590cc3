"""Options that several commands take, and that mean the same in each."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any


def count(text: str) -> int:
    if int(text) < 1:
        raise ArgumentTypeError("must be 1 or more")
    return int(text)


def seed(text: str) -> int:
    if not 0 <= int(text) < 2**63:
        raise ArgumentTypeError("must be a whole number from 0 to 2**63 - 1")
    return int(text)


_OPTIONS: dict[str, dict[str, Any]] = {
    "-e --exercise": {"action": "append", "default": [], "help": "only this one; may be repeated"},
    "--out": {"type": Path, "default": Path("grades"), "metavar": "DIR", "help": "default: grades"},
    "-j --jobs": {"type": count, "metavar": "N", "help": "how many at once (default: all cores)"},
    "--seed": {"type": seed, "metavar": "N", "help": "of the hidden data (default: a secret one)"},
    "--policy": {"type": Path, "metavar": "TOML", "help": "the rules (default: course.toml)"},
    "--no-sandbox": {"action": "store_true", "help": "run students' code without confinement"},
}


def add_options(parser: ArgumentParser, *names: str) -> None:
    for flags, settings in _OPTIONS.items():
        if flags.split()[0] in names:
            parser.add_argument(*flags.split(), **settings)
