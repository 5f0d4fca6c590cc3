"""Open a folder or zip of submissions, whichever system it came from."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from grader.common.errors import Refused, UsageError
from grader.course.catalog import Course
from grader.intake.choose import read_work
from grader.intake.files import Entry, OnDisk, open_zip, readable, zip_root
from grader.intake.identities import Identities
from grader.intake.inventory import Inventory
from grader.intake.layouts import Layouts, one_student, stem_of
from grader.intake.recognise import CODE_SUFFIX, Recogniser, Released
from grader.intake.records import Submission
from grader.source.answers import TEXT_SUFFIX, Question


class Download(NamedTuple):
    inventory: Inventory
    # Read one at a time, in the order of their ids, the unsettled last.
    submissions: Iterator[Submission]


@contextmanager
def open_download(
    path: Path,
    course: Course,
    identities: Identities | None = None,
    *,
    owner: str = "",
    skip: str = "",
    questions: Sequence[Question] = (),
    released: Released | None = None,
) -> Iterator[Download]:
    """Find the work in a folder or zip, all of which is the `owner`'s if one is given."""
    recogniser = Recogniser(course.exercises, questions, released)
    identities = identities or Identities()
    name, place = readable(Path(os.path.abspath(path)).name), str(path.resolve())  # noqa: PTH100
    with ExitStack() as stack:
        try:
            root: Entry
            if path.is_dir():
                root = OnDisk(name, "folder", place, skip)
            elif path.is_file() and (
                CODE_SUFFIX.search(name) or (owner and TEXT_SUFFIX.search(name))
            ):
                root = OnDisk(name, "file", place)
            else:
                root = zip_root(
                    open_zip(stack.enter_context(path.open("rb"))),
                    stem_of(OnDisk(name, "file", place)),
                )
            if owner or root.kind == "file":
                inventory = one_student(root, owner)
            else:
                inventory = Layouts(recogniser, identities).read(root)
        except Refused as refusal:
            raise UsageError(f"{path} {refusal}. Name a folder or zip of submissions.") from refusal
        inventory = identities.identify(inventory)
        handins = [
            inventory.handins[key] for key in sorted(inventory.handins)
        ] + inventory.unsettled
        yield Download(inventory, (read_work(each, recogniser) for each in handins))
