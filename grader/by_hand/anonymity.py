"""Take out of an answer the names and ids that students type into it."""

import builtins
import keyword
import re
from collections.abc import Iterable

from grader.common.text import plain_letters
from grader.intake.records import Person

HIDDEN = "[name]"
_WORD = re.compile(r"\d+\.\d+|[^\W_]+")
_MOST_WORDS = 6  # In a name or an address.
# Shorter ones are more often something else: `x`, or the 1000 of a loop.
_SHORTEST_OWN, _SHORTEST_OTHER = 2, 5


class NameHider:
    """Hides every part of the authors' names, and classmates' whole names and ids.

    The words that everyone was `given`, and Python's own, stay: to hide one gives the name away.
    """

    def __init__(self, everyone: Iterable[Person], given: str = "") -> None:
        python = [*keyword.kwlist, *filter(str.islower, dir(builtins))]
        self._given = f" {' '.join([*_parts(given), *python])} "
        self._class = {
            s for each in everyone for s in _spellings(each) if len(s) >= _SHORTEST_OTHER
        }

    def hide(self, text: str, authors: Iterable[Person]) -> str:
        authors = list(authors)
        whole = {s for each in authors for s in _spellings(each) if len(s) >= _SHORTEST_OWN}
        own = whole | {s for each in authors for s in _parts(each.name) if len(s) >= _SHORTEST_OWN}
        # Scripts with no capitals, such as Chinese, may have no spaces either.
        for name in sorted(own, key=len, reverse=True):
            if name.isalpha() and not name.islower() and name not in self._given:
                text = text.replace(name, HIDDEN)
        words = list(_WORD.finditer(text))
        plain = [plain_letters(each[0]) for each in words]
        shown, done = [], 0
        for first, word in enumerate(words):
            for last in range(first, min(first + _MOST_WORDS, len(words)))[::-1]:
                run = plain[first : last + 1]
                # Canvas knows Mira Tolvane only as `tolvanemira`.
                spellings = {"".join(run), "".join(run[-1:] + run[:-1])}
                names = whole if run[1:] else own  # `y[i]` is not Yi.
                is_name = any(s in names or s in self._class for s in spellings)
                if is_name and word.start() >= done and f" {' '.join(run)} " not in self._given:
                    shown += [text[done : word.start()], HIDDEN]
                    done = words[last].end()
        return "".join([*shown, text[done:]])


def _parts(text: str) -> list[str]:
    return _WORD.findall(plain_letters(text))


def _spellings(person: Person) -> set[str]:
    name = _parts(person.name)
    ids: tuple[str, ...] = (person.id, person.sis_id, person.login, person.lms_id, person.email)
    ids += (person.email.partition("@")[0],)
    return {"".join(each) for each in (name, name[1:] + name[:1], *map(_parts, ids))}
