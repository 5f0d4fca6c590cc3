"""Take out of an answer the names and ids that students type into it."""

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
    """Hides every part of the authors' names, and classmates' whole names and ids."""

    def __init__(self, everyone: Iterable[Person]) -> None:
        self._class = {
            s for each in everyone for s in _spellings(each) if len(s) >= _SHORTEST_OTHER
        }

    def hide(self, text: str, authors: Iterable[Person]) -> str:
        own = {s for each in authors for s in (*_spellings(each), *_parts(each.name))}
        own = {each for each in own if len(each) >= _SHORTEST_OWN}
        # Scripts with no capitals, such as Chinese, may have no spaces either.
        for name in sorted(own, key=len, reverse=True):
            text = text.replace(name, HIDDEN) if name.isalpha() and not name.islower() else text
        words = list(_WORD.finditer(text))
        plain = [plain_letters(each[0]) for each in words]
        shown, done = [], 0
        for first, word in enumerate(words):
            for last in range(first, min(first + _MOST_WORDS, len(words)))[::-1]:
                run = plain[first : last + 1]
                # Canvas knows Mira Tolvane only as `tolvanemira`.
                spellings = {"".join(run), "".join(run[-1:] + run[:-1])}
                if word.start() >= done and any(s in own or s in self._class for s in spellings):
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
