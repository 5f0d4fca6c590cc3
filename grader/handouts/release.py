"""Write the students' copy of a course, as a folder or a zip, with nothing from `solutions/`."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.common.errors import UsageError
from grader.common.files import contents, is_within, write_whole, write_zip
from grader.course.catalog import PACKAGE, Course, Exercise
from grader.course.memory import Memory
from grader.course.pages import INDEX, ORIGINALS, links_file, listing
from grader.course.questions import Questionnaire
from grader.course.renewal import record, typed_text
from grader.course.work import JUST_ARRIVED, blank, lay_out
from grader.handouts.attachments import attachments, is_in_solutions
from grader.handouts.contents import FOLDERS, course_files, course_marks, runtime_files
from grader.handouts.links import links_beyond, mend_links
from grader.handouts.notebook import beside_a_notebook, notebook_bytes
from grader.reading.site import Site, sign_of
from grader.source.text import decode

TEMPLATES = Path(__file__).with_name("templates")
SET_UP = "grader/set_up.py"  # Only a release has this file.
LESSONS = "lessons"  # The folder of pages.

Files = dict[str, bytes]  # By path from the top of the release.


def release(
    course: Course,
    exercises: Sequence[Exercise],
    target: Path,
    *,
    notebooks: bool = False,
    questionnaires: Sequence[Questionnaire] = (),
) -> list[Path]:
    """Returns the files in `target` that hold someone's work, and so were left alone."""
    if is_part_of(course, target) or Course(target).has_solutions:
        raise UsageError(
            f"{target} is part of a course with its solutions. Release into a folder of its own."
        )
    from grader.checks import portability
    from grader.handouts.readiness import require_ready  # It imports pytest and matplotlib.

    for exercise in exercises:
        require_ready(exercise)
    files = runtime_files() | course_marks(exercises) | _front_matter(exercises[0], notebooks)
    files |= _course_contents(course, exercises)
    files[portability.FILENAME] = msgspec.json.encode(portability.Environment.here())
    earlier = Course(target)
    work = {_inside(course, e.work): _inside(course, e.notebook) for e in exercises}
    present = {*files, *(work.values() if notebooks else work)}
    renamed = work if notebooks else {}
    for name in files.keys() & {_inside(course, each.lesson) for each in exercises if notebooks}:
        files[name] = beside_a_notebook(decode(files[name])).encode()
    for page in [name for name in files if name.endswith(".md")]:
        # Links to other releases' exercises stay. In a student's folder, `lay_out` sees to them.
        beyond = links_beyond(text := decode(files[page]), page, present)
        reachable = present | {each.target for each in beyond}
        files[page] = mend_links(text, page, reachable, renamed).encode()
        files[links_file(page)] = msgspec.json.encode(beyond)
    files |= _pages(course, exercises, files, target)
    present |= {_inside(earlier, path) for path in target.glob("exercises/*/*")}
    mend = partial(mend_links, present=present, renamed=renamed)
    for exercise in exercises if notebooks else ():
        name = _inside(course, exercise.blank_notebook)
        asked = [q for e in questionnaires if e.exercises[-1] == exercise.name for q in e.written]
        files[name] = notebook_bytes(exercise, partial(mend, page=name), asked)
    files |= {each.released_as: msgspec.json.encode(each) for each in questionnaires}
    for name in files.keys() & {_inside(course, each.figure_script) for each in exercises}:
        files[f"{ORIGINALS}/{name}"] = files.pop(name)  # Students edit it, like a stub.
    files[JUST_ARRIVED] = b""
    if is_zip(target):
        write_zip(target, files.items(), kind="release")
        return []
    return _write_folder(files, target, exercises)


def is_zip(target: Path) -> bool:
    return target.suffix.lower() == ".zip"


def is_part_of(course: Course, target: Path) -> bool:
    parts = [PACKAGE, *(course.root / folder for folder in FOLDERS)]
    return any(is_within(target, part) for part in parts)


def from_template(name: str, **values: object) -> bytes:
    templates = Environment(
        loader=FileSystemLoader(TEMPLATES),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
    )
    return templates.get_template(f"{name}.in").render(values).encode()


def _front_matter(first: Exercise, notebooks: bool) -> Files:
    values = {"first": first, "number": first.name.partition("_")[0], "notebooks": notebooks}
    return {
        name: from_template(Path(name).name.lstrip("."), **values)
        for name in ("README.md", "conftest.py", "pyproject.toml", ".gitignore", SET_UP)
    }


def _course_contents(course: Course, exercises: Sequence[Exercise]) -> Files:
    linked, warnings = attachments(course, exercises, course_files(course, exercises))
    paths = course_files(course, exercises, also=linked)
    if secret := next((path for path in paths if is_in_solutions(course, path)), None):
        raise UsageError(f"{secret} leads into solutions/, so nothing was released.")
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    files = contents(paths, course.root)
    return files | {INDEX: listing(decode(files.get(INDEX, b"# The course")), exercises).encode()}


def _pages(course: Course, exercises: Sequence[Exercise], files: Files, target: Path) -> Files:
    """A zip may be unzipped over any other, so its pages must look for all the other lessons."""
    elsewhere = [
        each
        for each in course.exercises
        if each not in exercises and (is_zip(target) or (target / LESSONS / sign_of(each)).exists())
    ]
    site = Site(exercises, files.get, elsewhere)
    if site.problems:
        raise UsageError("\n  ".join(["Nothing was released. Mend these:", *site.problems]))
    return {f"{LESSONS}/{name}": data for name, data in site.files.items()}


def _write_folder(files: Files, target: Path, exercises: Sequence[Exercise]) -> list[Path]:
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


def _inside(course: Course, path: Path) -> str:
    return path.relative_to(course.root).as_posix()
