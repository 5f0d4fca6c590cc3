"""A class whose ids, names, file names, prints and exceptions all try to be more than text."""

import json
import shutil

import pytest

from tests.support.term import RIGHT, Term, sums

SCRIPT = "<script>alert(1)</script><img src=x onerror=alert(2)>"
FORMULA = "=cmd()|'/c calc'!A0"
ESCAPE = "\x1b[2J\x1b]0;title\x07"
IDS = [SCRIPT, FORMULA, ESCAPE, "../../escape", "..", "ann", "ANN", "con", "[bold red]x[/nothing]"]
NASTY = f"{SCRIPT} </pre> {FORMULA} {ESCAPE} \x9b \u202e ../.. {{{{ 7 * 7 }}}}"


@pytest.fixture(scope="session")
def hostile(_graded, tmp_path_factory):
    """Gradescope's layout takes ids from a file, so they can hold what no folder's name can."""
    term = Term(shutil.copytree(_graded.root, tmp_path_factory.mktemp("hostile") / "term"))
    loud = sums(total=f"print('''{NASTY}'''); raise ValueError('''{NASTY}''')")
    files, metadata = {}, {}
    for number, student in enumerate(IDS):
        filename = "<img src=x onerror=alert(3)>=\x1b[2J\udcff.py"
        files[f"submission_{number}/{filename}"] = RIGHT if student == ESCAPE else loud
        name = "" if "bold" in student else f"@{NASTY}"
        metadata[f"submission_{number}"] = {":submitters": [{":name": name, ":sid": student}]}
    files["submission_metadata.yml"] = json.dumps(metadata)
    text = json.dumps(NASTY)
    term.policy(
        f"title = {text}\n[[override]]\nstudent = {json.dumps(FORMULA)}\nexercise = '01'\n"
        f"score = 1\nreason = {text}\ncomment = {text}"
    )
    term.output = term.grade(term.write(files, "download"))
    return term
