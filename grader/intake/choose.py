"""Pick the one file to grade for each exercise, and account for every file left over."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import UTC
from functools import lru_cache
from typing import NamedTuple

from grader.common.text import some
from grader.intake.recognise import Recogniser, is_leftover, original_name
from grader.intake.records import Work
from grader.intake.search import Found, Search, Upload
from grader.source.stubs import defined_names, is_untouched, written_tasks

_BACKUP = re.compile(r"(?<![a-z])(backups?|bak|old|orig|checkpoints?)(?![a-z])", re.IGNORECASE)
# A class hands in the same few stubs over and over.
_is_untouched = lru_cache(maxsize=128)(is_untouched)


class _Rank(NamedTuple):
    """Between two files for one exercise, the first of these that differs decides."""

    current: bool  # Not a backup.
    real: bool  # Neither empty nor an untouched stub.
    whole: bool  # Not a fragment that came along with work on another exercise.
    time: float
    order: int
    tasks_written: int
    named: bool
    copy: int
    is_script: bool
    near_top: int


class Choice:
    """One student's work on the wanted exercises."""

    def __init__(
        self, uploads: Iterable[Upload], recogniser: Recogniser, wanted: Collection[str]
    ) -> None:
        self._recogniser, self._wanted = recogniser, wanted
        search = Search(recogniser)
        for upload in uploads:
            search.add(upload)
        self.problems = search.problems
        self.notes: list[tuple[str, str]] = []  # Each with its exercise, if it is about one.
        self.work: dict[str, Work] = {}
        self.stubs: set[str] = set()  # The exercises whose file is untouched.

        files, unknown = self._sort(search.code)
        for exercise in filter(files.__contains__, wanted):
            work = self.work[exercise] = self._pick(exercise, files)
            if _is_untouched(work.source, recogniser.tasks[exercise]):
                self.stubs.add(exercise)
        self._account_for(unknown)
        if not self.work and not (self.problems and not files):
            seen = [file.path for file in search.code] + search.other_files
            seen += [f"{path} (not read: rename it if it is the work)" for path in search.ignored]
            where = f"in {some(seen)}" if seen else "at all: there are no files"
            subject = f"on {some(list(wanted))} " if len(wanted) < len(recogniser.tasks) else ""
            self.problems.append(f"No work {subject}was found {where}.")

    def _sort(self, code: list[Found]) -> tuple[dict[str, list[Found]], list[Found]]:
        files: dict[str, list[Found]] = defaultdict(list)
        unknown = []
        for file in code:
            exercises = self._recogniser.surely(file.path, defined_names(file.source))
            for exercise in exercises:
                files[exercise].append(file)
            if not exercises:
                unknown.append(file)
        # A helper with one familiar function is not an exercise. All that someone has, may be.
        if not any(self._is_real(each, name) for name in files for each in files[name]):
            for file in unknown[:]:
                if len(guesses := self._guesses(file)) == 1:
                    files[guesses[0]].append(file)
                    unknown.remove(file)
        return files, unknown

    def _guesses(self, file: Found) -> list[str]:
        guesses = self._recogniser.perhaps(defined_names(file.source))
        return [exercise for exercise in guesses if exercise in self._wanted]

    def _pick(self, exercise: str, files: dict[str, list[Found]]) -> Work:
        best, *others = files[exercise]
        earlier: dict[float, Work] = {}
        if others:
            ranked = [(self._rank(file, exercise), file) for file in files[exercise]]
            ranked = self._demote_fragments(exercise, ranked, files)
            ranked.sort(key=lambda pair: pair[0], reverse=True)
            top, best = ranked[0]
            self._explain(exercise, ranked)
            for rank, file in ranked:
                if rank.real and rank.time < top.time:
                    earlier.setdefault(rank.time, _work(file))
        if exercise not in self._recogniser.named_by(best.path):
            note = f"{exercise}: took {best.path}, going by the functions it defines."
            self.notes.append((exercise, note))
        return _work(best, *earlier.values())

    def _demote_fragments(
        self, exercise: str, ranked: list[tuple[_Rank, Found]], files: dict[str, list[Found]]
    ) -> list[tuple[_Rank, Found]]:
        """A few functions, copied into a later week's helper, are no new attempt."""
        tasks = self._recogniser.tasks[exercise]
        most = max((rank.tasks_written for rank, _ in ranked if rank.current), default=0)
        busy = {
            file.upload.submitted
            for name in files.keys() - {exercise}
            for file in files[name]
            if self._is_real(file, name)
        }
        return [
            (rank._replace(whole=False), file)
            if file.upload.submitted in busy and is_leftover(file.source, tasks, most)
            else (rank, file)
            for rank, file in ranked
        ]

    def _rank(self, file: Found, exercise: str) -> _Rank:
        tasks = self._recogniser.tasks[exercise]
        named = exercise in self._recogniser.named_by(file.path)
        real = self._is_real(file, exercise)
        when = file.upload.submitted
        return _Rank(
            current=not _BACKUP.search(file.path),
            real=real,
            whole=True,
            time=when.replace(tzinfo=when.tzinfo or UTC).timestamp() if when else 0,
            order=file.upload.order if named else 0,
            tasks_written=len(written_tasks(file.source, tasks)),
            named=named,
            copy=original_name(file.path)[1],
            is_script=file.path.lower().endswith(".py"),
            near_top=-file.path.count("/"),
        )

    def _is_real(self, file: Found, exercise: str) -> bool:
        tasks = self._recogniser.tasks[exercise]
        return bool(tasks & defined_names(file.source)) and not _is_untouched(file.source, tasks)

    def _explain(self, exercise: str, ranked: list[tuple[_Rank, Found]]) -> None:
        (top, best), *others = ranked
        taken = f"{exercise}: took {_describe(best)}"
        # On Canvas only the order of files with the exercise's own name tells of attempts.
        attempts = {
            (rank.time, rank.order)
            for rank, _ in ranked
            if rank.current and bool(rank.order) == bool(top.order)
        }
        if len(attempts) > 1 and max(attempts) == (top.time, top.order):
            self.notes.append((exercise, f"{taken}, the latest of {len(attempts)} attempts."))
        elif len(attempts) > 1:
            self.problems.append(
                f"{taken}, because the latest attempt has no work in it, or a fragment."
            )

        rivals = [
            file.path
            for rank, file in others
            if rank.real
            and file.source != best.source
            and (rank.current == top.current or not top.real)
            and rank.time >= top.time
            and not 0 < rank.order < top.order
        ]
        if rivals:
            self.problems.append(f"{taken}, but there is other work on it in {some(rivals)}.")

    def _account_for(self, unknown: list[Found]) -> None:
        unused = []
        for file in unknown:
            done = self.work.keys() - self.stubs
            guesses = self._guesses(file)
            if guesses and done.isdisjoint(guesses):
                self.problems.append(
                    f"{file.path} was not graded: too little in it shows it to be "
                    f"{' or '.join(guesses[:3])}. If it is, give it that exercise's file name."
                )
            elif self.work:
                unused.append(file.path)
        if unused:
            self.notes.append(("", f"Not graded, being no exercise's file: {some(unused)}."))


def _work(file: Found, *earlier: Work) -> Work:
    upload = file.upload
    return Work(file.path, file.source, upload.submitted, upload.late, upload.order, earlier)


def _describe(file: Found) -> str:
    when = file.upload.submitted
    return f"{file.path} of {when:%Y-%m-%d %H:%M %Z}".rstrip() if when else file.path
