"""The `grader` command. Each subcommand is a module, imported only when it is run.

Students' are in this package. The rest are in `grader.staff_cli`, which a release lacks.
A command's module has `add_arguments(parser)` and `run(arguments)`, which returns the exit status.
"""

import argparse
import io
import os
import sys
from importlib import import_module
from importlib.util import find_spec

from grader.common.errors import KataError
from grader.common.text import closest

COMMANDS = {
    "students": {
        "read": "open a lesson in the browser, with your progress",
        "status": "list every exercise and task, and what to do next",
        "watch": "rerun an exercise's checks each time you save",
        "hint": "show the next hint for the task you are stuck on",
        "show": "draw an exercise's figure with your own code, or play it",
        "compare": "try your models on any table, beside scikit-learn's",
        "reset": "start an exercise again, keeping a backup",
        "submit": "pack your work into a zip to hand in",
    },
    "instructors": {
        "demo": "make a synthetic class and grade it",
        "init": "copy the course into a folder that you can edit",
        "release": "write the students' copy, without the solutions",
        "grade": "grade a folder, a zip or an LMS download",
        "marks": "hand out what staff mark by hand, and read it back",
        "settle": "say whose an unsettled file is, or which one counts",
        "student": "merge, rename or remove a student",
        "undo": "take back the last change of the gradebook",
        "explain": "show every check of one student in full",
        "export": "write files for Canvas, Moodle or Gradescope",
        "solutions": "write an assignment's solutions, to hand out after it",
        "nbgrader": "write the course as an nbgrader course",
    },
    "authors": {
        "new": "start your own exercise from a small working one",
        "build": "regenerate stubs and recorded values from the solutions",
        "audit": "test the tests: right answers pass, wrong ones fail",
    },
}


def main(argv: list[str] | None = None) -> int:
    sys.stdout = sys.stdout or io.StringIO()  # It is None if the caller has closed it.
    sys.stderr = sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # Not every terminal can show a Σ.
    name, *rest = (sys.argv[1:] if argv is None else argv) or ["--help"]
    groups = COMMANDS if find_spec("grader.staff_cli") else {"students": COMMANDS["students"]}
    summaries = {command: text for group in groups.values() for command, text in group.items()}
    if name in ("-h", "--help"):
        print(_overview(groups))
        return 0
    if name not in summaries:
        close = closest(name, summaries)
        advice = f"Did you mean `grader {close}`?" if close else "See `grader --help`."
        print(f"grader: no command is called {name!r}. {advice}", file=sys.stderr)
        return 2

    try:
        package = "cli" if name in COMMANDS["students"] else "staff_cli"
        command = import_module(f"grader.{package}.{name}")
        parser = argparse.ArgumentParser(f"grader {name}", description=command.__doc__)
        command.add_arguments(parser)
        status = int(command.run(parser.parse_args(rest)))
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # Whoever read our output has stopped, as `head` does.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KataError as error:
        print(f"grader: {error}", file=sys.stderr)
        return error.exit_status
    except OSError as error:
        print(f"grader: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\ngrader: interrupted.", file=sys.stderr)
        return 130


def _overview(groups: dict[str, dict[str, str]]) -> str:
    lines = ["usage: grader COMMAND ...", "", "ML Kata: learn machine learning by writing it."]
    for audience, commands in groups.items():
        lines += ["", f"For {audience}:"]
        lines += [f"  {name:<11}{summary}" for name, summary in commands.items()]
    return "\n".join([*lines, "", "`grader COMMAND --help` describes one command."])
