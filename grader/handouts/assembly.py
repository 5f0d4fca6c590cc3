"""Put a release's files together in memory, so that nothing is written if one is at fault."""

import sys
from collections.abc import Collection, Sequence
from functools import partial
from pathlib import Path

import msgspec

from grader.checks import portability
from grader.common.errors import UsageError
from grader.common.files import contents
from grader.course.catalog import Course, Exercise
from grader.course.pages import INDEX, ORIGINALS, links_file, listing
from grader.course.questions import Questionnaire
from grader.course.work import JUST_ARRIVED
from grader.handouts.attachments import attachments, is_in_solutions
from grader.handouts.contents import course_files, course_marks, runtime_files
from grader.handouts.front_matter import front_matter
from grader.handouts.links import links_beyond, mend_links
from grader.handouts.notebook import beside_a_notebook, notebook_bytes
from grader.reading.site import Site
from grader.source.text import decode

LESSONS = "lessons"  # The folder of pages.


class Assembly:
    def __init__(self, course: Course, exercises: Sequence[Exercise], notebooks: bool) -> None:
        self._course, self._exercises, self._notebooks = course, exercises, notebooks
        # By path from the top of the release, as all names here are.
        self._files = runtime_files() | course_marks(exercises)
        self._files |= front_matter(exercises[0], notebooks) | _course_contents(course, exercises)
        self._files[portability.FILENAME] = msgspec.json.encode(portability.Environment.here())
        work = {self._name(each.work): self._name(each.notebook) for each in exercises}
        self._renamed = work if notebooks else {}
        # What a link may lead to. `lay_out` makes the files that students work in.
        self._present = {*self._files, *(work.values() if notebooks else work)}

    def finish(
        self,
        questionnaires: Sequence[Questionnaire],
        elsewhere: Collection[Exercise],
        already_there: Collection[str],
    ) -> dict[str, bytes]:
        """Other releases may bring the lessons `elsewhere`, and have left `already_there`."""
        self._mend_markdown()
        self._add_web_pages(elsewhere)
        if self._notebooks:
            self._add_notebooks(questionnaires, already_there)
        for each in questionnaires:
            self._files |= each.files
        self._set_figures_aside()
        return self._files | {JUST_ARRIVED: b""}

    def _mend_markdown(self) -> None:
        """Links to other releases' exercises stay. In a student's folder, `lay_out` mends them."""
        lessons = {self._name(each.lesson) for each in self._exercises}
        for page in [name for name in self._files if name.endswith(".md")]:
            text = decode(self._files[page])
            if self._notebooks and page in lessons:
                text = beside_a_notebook(text)
            beyond = links_beyond(text, page, self._present)
            reachable = self._present | {each.target for each in beyond}
            self._files[page] = mend_links(text, page, reachable, self._renamed).encode()
            self._files[links_file(page)] = msgspec.json.encode(beyond)

    def _add_web_pages(self, elsewhere: Collection[Exercise]) -> None:
        site = Site(self._exercises, self._files.get, elsewhere)
        if site.problems:
            raise UsageError("\n  ".join(["Nothing was released. Mend these:", *site.problems]))
        self._files |= {f"{LESSONS}/{name}": data for name, data in site.files.items()}

    def _add_notebooks(
        self, questionnaires: Sequence[Questionnaire], already_there: Collection[str]
    ) -> None:
        """An assignment's written questions go into its last notebook."""
        present = self._present.union(already_there)
        for exercise in self._exercises:
            name = self._name(exercise.blank_notebook)
            mend = partial(mend_links, page=name, present=present, renamed=self._renamed)
            ending_here = (each for each in questionnaires if each.exercises[-1] == exercise.name)
            asked = [question for each in ending_here for question in each.written]
            self._files[name] = notebook_bytes(exercise, mend, asked)

    def _set_figures_aside(self) -> None:
        """Students edit a `figure.py` as they do a stub, so unzipping must not overwrite it."""
        for name in (self._name(each.figure_script) for each in self._exercises):
            if name in self._files:
                self._files[f"{ORIGINALS}/{name}"] = self._files.pop(name)

    def _name(self, path: Path) -> str:
        return path.relative_to(self._course.root).as_posix()


def _course_contents(course: Course, exercises: Sequence[Exercise]) -> dict[str, bytes]:
    linked, warnings = attachments(course, exercises, course_files(course, exercises))
    paths = course_files(course, exercises, also=linked)
    if secret := next((path for path in paths if is_in_solutions(course, path)), None):
        raise UsageError(f"{secret} leads into solutions/, so nothing was released.")
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    files = contents(paths, course.root)
    return files | {INDEX: listing(decode(files.get(INDEX, b"# The course")), exercises).encode()}
