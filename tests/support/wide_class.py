"""A synthetic class on 26 tiny exercises, with late and absent students."""

import shutil

import pytest

from tests.support.term import FLIP, SIGNS, SIGNS_SUITE, Term, manifest, stamped

NUMBERS = [f"{number:02}" for number in range(1, 27)]
NAMES = ["José Núñez", "Dee O'Brien", "Mira Tolvane", "Søren Aven-Raman"]
NAMES += [f"Student {number}" for number in range(len(NAMES), 60)]
LATE, ABSENT = NAMES[:8], NAMES[-7:]
WEEKS = {"one": NUMBERS[:1], "three": NUMBERS[1:4], "eighteen": NUMBERS[4:22], "four": NUMBERS[22:]}
RULES = 'time_zone = "UTC"\nlate.percent_per_day = 10\n'


def declared(name, numbers, is_due=True):
    return f"[assignments.{name}]\nexercises = {numbers}\n" + 'due = "2027-03-04"\n' * is_due


@pytest.fixture(scope="session")
def wide_class(tmp_path_factory):
    """All in one assignment."""
    term = Term(tmp_path_factory.mktemp("wide"))
    for number in NUMBERS:
        name, module = f"{number}_topic{number}", f"topic{number}"
        about = manifest(f"Topic {int(number)}", module, flip=19.25)
        term.write({"exercise.toml": about, f"{module}.py": FLIP}, f"exercises/{name}")
        hidden = {f"{module}.py": SIGNS, f"test_hidden_{module}.py": SIGNS_SUITE}
        term.write(hidden, f"solutions/{name}")
        for index, student in enumerate(NAMES[: -len(ABSENT)]):
            time = f"2027-03-0{5 if student in LATE else 4} 12:00:00 UTC"
            term.write(stamped(f"s{index:02}", f"{FLIP}# Mine.\n", time, f"{module}.py"), "class")
    rows = (f"s{index:02},{name},s{index:02}@example.edu\n" for index, name in enumerate(NAMES))
    term.write({"roster.csv": "id,name,email\n" + "".join(rows)})
    term.policy(RULES + declared("all", NUMBERS))
    term.grade("class", "-a", "all", "--roster", "roster.csv", "--jobs", 1)
    return term


@pytest.fixture(scope="session")
def wide_class_in_weeks(wide_class, tmp_path_factory):
    """The same work as WEEKS divides it. Only the middle two have a deadline."""
    term = Term(shutil.copytree(wide_class.root, tmp_path_factory.mktemp("weeks") / "term"))
    weeks = (declared(name, each, name in ("three", "eighteen")) for name, each in WEEKS.items())
    term.policy(RULES + "".join(weeks))
    term.grade("class", "-a", "one")
    return term
