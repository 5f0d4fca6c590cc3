"""What intake hands to grading."""

from datetime import datetime

import msgspec


class Person(msgspec.Struct, frozen=True, omit_defaults=True):
    """Who someone is. Every field is text from outside, and empty when unknown."""

    id: str
    name: str = ""
    email: str = ""
    sis_id: str = ""  # The institution's student number.
    login: str = ""
    lms_id: str = ""  # Canvas's or Brightspace's user id, or Moodle's participant number.


class Work(msgspec.Struct, frozen=True):
    """The file to grade for one exercise."""

    filename: str  # Where it was in the student's submission.
    source: str  # Python, also when the file was a notebook.
    # The LMS's record of the attempt that held this file. A time has no zone if the LMS gave none.
    submitted: datetime | None = None
    late: bool | None = None  # None where the LMS does not say.
    upload: int = 0  # Rises with each upload, where the LMS gives no time.
    earlier: tuple["Work", ...] = ()  # Earlier attempts' files, which count if this one is late.


class Submission(msgspec.Struct, frozen=True):
    """All that one student handed in. Each member of a group gets one, with the same work."""

    student: Person
    work: dict[str, Work]  # By exercise name.
    group: tuple[str, ...] = ()  # The ids of the other members.
    notes: tuple[str, ...] = ()  # Choices made for the instructor, such as between attempts.
    problems: tuple[str, ...] = ()  # What was refused, ambiguous or absent, and needs a look.
