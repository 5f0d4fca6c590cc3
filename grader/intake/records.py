"""What intake hands to grading."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NamedTuple

import msgspec

from grader.common.text import some


class Person(msgspec.Struct, frozen=True, omit_defaults=True):
    """Who someone is. Every field is text from outside, and empty when unknown."""

    id: str
    name: str = ""
    email: str = ""
    sis_id: str = ""  # The institution's student number.
    login: str = ""
    lms_id: str = ""  # Canvas's or Brightspace's user id, or Moodle's participant number.

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name and self.name != self.id else self.id


class Work(msgspec.Struct, frozen=True):
    """The file to grade for one exercise, or the answer to one written item."""

    filename: str  # Where it was in the student's submission.
    source: str  # Python, also when the file was a notebook. Or the answer's own text.
    # The LMS's record of the attempt that held this file. A time has no zone if the LMS gave none.
    submitted: datetime | None = None
    late: bool | None = None  # None where the LMS does not say.
    upload: int = 0  # Rises with each upload, where the LMS gives no time.
    upload_name: str = ""  # The file or folder of the download that held it.
    extended: datetime | None = None  # The deadline of an extension that the LMS granted.
    is_sure: bool = True  # Otherwise it only has a few of the exercise's functions.
    is_stub: bool = False
    earlier: tuple["Work", ...] = ()  # Earlier attempts' files, which count if this one is late.
    rivals: tuple["Work", ...] = ()  # Other files of the same attempt, with other work in them.


class Doubt(msgspec.Struct, frozen=True):
    """Why a submission is nobody's yet. The text follows its name, and the suspects follow it."""

    text: str
    suspects: tuple[str, ...] = ()  # Ids. Empty if it could be anyone's.


class Remark(NamedTuple):
    """A note tells of a choice that was made for the instructor. The other kinds need a look."""

    kind: Literal["note", "problem", "refused", "download"]
    text: str
    exercise: str = ""  # Empty if it is about the whole submission.

    def __str__(self) -> str:
        return f"{self.exercise}: {self.text}" if self.exercise else self.text


class Submission(msgspec.Struct, frozen=True):
    """All that one student handed in. Each member of a group gets one, with the same work."""

    student: Person
    work: dict[str, Work]  # By exercise name.
    remarks: tuple[Remark, ...] = ()
    files: str = ""  # The first few names, to show what there was if none is the work.
    group: tuple[str, ...] = ()  # The other members' ids or, in a group of one, their own.

    doubt: Doubt | None = None
    marks: tuple[str, ...] = ()  # Not grades: they tell which course's release the files are from.
    answers: dict[str, Work] = {}  # For every written item. One that was not found has no text.

    @property
    def parts(self) -> dict[str, Work]:
        return self.work | self.answers

    def on(self, parts: Sequence[str], *, has_earlier_work: bool = False) -> "Submission":
        """What is for one assignment's exercises and written items."""
        exercises = [name for name in parts if name not in self.answers]
        work = {name: each for name, each in self.work.items() if name in parts}
        answers = {name: each for name, each in self.answers.items() if name in parts}
        remarks = [each for each in self.remarks if each.exercise in ("", *parts)]
        # Canvas's download has only the latest upload, which may be the answers alone.
        is_explained = has_earlier_work and any(each.filename for each in answers.values())
        is_explained |= any(each.kind == "refused" for each in remarks)
        if exercises and not work and not is_explained:
            where = f"in {self.files}" if self.files else "at all: there are no files"
            remarks.append(Remark("problem", f"No work on {some(exercises)} was found {where}."))
        return msgspec.structs.replace(self, work=work, answers=answers, remarks=tuple(remarks))
