"""Whether a `figure.py` loads, and lists what it needs. The audit and a release both ask."""

import re

from grader.course.catalog import Exercise
from grader.practice.drawing import load_script
from grader.source.lexical import skeleton
from grader.source.text import decode


def problem_with_figure(exercise: Exercise) -> str | None:
    if not exercise.figure_script.exists():
        return None
    try:
        needs = list(load_script(exercise)["NEEDS"])
    except Exception as error:  # The author's own code may raise anything.
        return f"Its figure.py does not load: {error!r}"
    if unknown := [name for name in needs if name not in exercise.all_task_names]:
        return f"Its figure.py needs {unknown[0]}, which is not one of its tasks."
    code = skeleton(decode(exercise.figure_script.read_bytes()))
    used = re.findall(r"\bstudent\.(\w+)", code)
    if exercise.classes:  # The figure then gets the whole file, with the code that is given.
        used = [name for name in used if name in exercise.all_task_names]
    if unlisted := [name for name in used if name not in needs]:
        return f"Its figure.py uses student.{unlisted[0]}, which its NEEDS does not list."
    return None
