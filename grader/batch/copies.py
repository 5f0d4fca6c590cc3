"""Search for copies in each exercise whose files have changed since the last search."""

from collections.abc import Collection, Sequence
from contextlib import ExitStack
from pathlib import Path

from grader.common.errors import KataError, UsageError
from grader.common.files import digest_of
from grader.course.catalog import PACKAGE, Course
from grader.course.files import files_below
from grader.gradebook import copies, storage
from grader.gradebook.book import Gradebook, digest, to_json
from grader.similarity.findings import CLASS, OwnedFile
from grader.similarity.search import find_pairs


def remember_earlier(book: Gradebook, named: Sequence[Path]) -> None:
    """Each is opened now, so that a wrong one stops the run before it changes anything."""
    folders = [path.parent if path.name == storage.FILENAME else path for path in named]
    for folder in folders:
        if folder.resolve() == book.folder.resolve():
            raise UsageError(f"--earlier names another year's folder, but {folder} is this one's.")
        with copies.earlier_gradebook(folder):
            pass
    book.remember(earlier=tuple(dict.fromkeys(map(book.place_of, folders))))


def search_for_copies(
    book: Gradebook, course: Course, groups: Sequence[list[str]] = (), covered: Collection[str] = ()
) -> list[str]:
    """Returns what the instructor should be told. Nothing here may hold up a grade.

    The roster's `groups` hold for the `covered` exercises, and for any that was never searched.
    """
    files = {} if book.settings.own_work else copies.counted_files(book)
    method = digest_of(files_below(PACKAGE / "similarity"))
    exercises = {each.name: each for each in course.exercises}
    with ExitStack() as stack:
        earlier = _EarlierYears(book, stack)
        notices = earlier.notices
        for name, graded in book.exercises.items():
            before, teams = copies.last_search(book, name)
            if (name in covered or not before) and book.policy.shares(name):
                teams |= {tuple(sorted(each)) for each in groups}
            counted = files.get(name, [])
            teams |= {tuple(sorted({each.student, *each.group})) for each in counted if each.group}
            now = digest(
                to_json([method, graded.fingerprint, counted, sorted(teams), earlier.stamps])
            ).hex()
            if now == before:
                continue
            try:
                if name not in exercises:
                    raise UsageError("this course lacks it.")
                entries = copies.entries(book, name, counted, CLASS) + earlier.entries(name)
                pairs = find_pairs(exercises[name], entries, teams)
            except (KataError, OSError) as error:
                notices.append(f"{name} was not searched for copies: {error}")
                now, pairs = "", []
            copies.save_search(book, name, now, teams, pairs)
    return notices


class _EarlierYears:
    """Their gradebooks are opened only if a search needs them."""

    def __init__(self, book: Gradebook, stack: ExitStack) -> None:
        self.notices: list[str] = []
        self.stamps: dict[str, tuple[int, int]] = {}
        self._folder, self._stack = book.folder.resolve(), stack
        self._open: dict[str, tuple[Gradebook, dict[str, list[copies.Counted]]]] = {}
        for place in book.settings.earlier:
            if (path := (self._folder / place / storage.FILENAME).resolve()).is_file():
                self.stamps[place] = path.stat().st_size, path.stat().st_mtime_ns
            else:
                self.notices.append(
                    f"{path} is gone, so it is no longer searched for copies. If it has moved, "
                    "name it with --earlier."
                )
        book.remember(earlier=tuple(self.stamps))

    def entries(self, exercise: str) -> list[OwnedFile]:
        found = []
        for place in self.stamps:
            if place not in self._open:
                book = self._stack.enter_context(copies.earlier_gradebook(self._folder / place))
                self._open[place] = book, copies.counted_files(book)
            book, files = self._open[place]
            found += copies.entries(book, exercise, files[exercise], place)
        return found
