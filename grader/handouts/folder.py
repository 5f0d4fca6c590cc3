"""Write a release into a folder, where an earlier release and someone's work may be."""

from collections.abc import Sequence
from pathlib import Path

from grader.common.errors import UsageError
from grader.common.files import write_whole
from grader.course.catalog import Course, Exercise
from grader.course.memory import Memory
from grader.course.renewal import record, typed_text
from grader.course.work import blank, lay_out
from grader.handouts.front_matter import SET_UP


def write_folder(
    files: dict[str, bytes], target: Path, exercises: Sequence[Exercise]
) -> list[Path]:
    """Returns the files that hold someone's work, and so were left alone."""
    if target.is_file():
        raise UsageError(f"{target} is a file. Name a folder, or a file that ends in .zip.")
    if not (target / SET_UP).exists():
        if in_the_way := [name for name in files if (target / name).exists()]:
            raise UsageError(
                f"{target} is not an earlier release, and its {in_the_way[0]} would be "
                "overwritten. Choose a new folder."
            )
        write_whole(target / SET_UP, files[SET_UP])  # First, so that a cut-short run can resume.
    released = [Exercise(target, each.name) for each in exercises]
    kept = [path for each in released for path in _make_way(each)]
    for name, data in files.items():
        write_whole(target / name, data)
    lay_out(Course(target))
    return kept


def _make_way(exercise: Exercise) -> list[Path]:
    """Remove what nobody has typed in, as its format may change, and return the rest."""
    kept, memory = [], Memory(exercise)
    for path in (exercise.work, exercise.notebook) if exercise.manifest_file.exists() else ():
        if old := blank(exercise, path):
            record(exercise, path, old)
        if path.is_file() and typed_text(path, path.read_bytes()) in memory.given(path):
            path.unlink()
        elif path.exists():
            kept.append(path)
    exercise.blank_notebook.unlink(missing_ok=True)
    return kept
