"""What a folder's name says: is it a student's, or one that a student made inside their own?"""

import re
from collections.abc import Collection
from dataclasses import dataclass

from grader.intake.recognise import Recogniser
from grader.intake.records import Person
from grader.intake.roster import Roster

_NUMBER = re.compile(r"[a-z]?\d{3,}", re.IGNORECASE)
_DATE = re.compile(r"20\d\d([01]\d[0-3]\d)?")
_PART = re.compile(
    r"(hw|homework|week|assignment|lab|exercise|ex|task|part|ps|pset|project|sheet|version|v"
    r"|src|code|work|notebook|draft|final|solution)s?[ _-]?\d{0,2}",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Names:
    recogniser: Recogniser
    known: Collection[str]
    roster: Roster | None

    def is_known(self, name: str) -> bool:
        return name in self.known or bool(self.roster and self.roster.match(Person(name)))

    def is_id(self, name: str) -> bool:
        """A known student's, or a number like `00417` or `s1234` that is no year or date."""
        return self.is_known(name) or bool(_NUMBER.fullmatch(name) and not _DATE.fullmatch(name))

    def is_part(self, name: str) -> bool:
        """Like `hw3`, `src` or `knn`, unless a student goes by it."""
        return bool(_PART.fullmatch(name) or self.recogniser.named_by(name)) and not self.is_known(
            name
        )
