"""Pick the one file to grade for each exercise, and the one answer to each written item."""

import re
from collections import defaultdict
from collections.abc import Callable
from datetime import UTC
from functools import lru_cache

from msgspec.structs import replace

from grader.common.text import some
from grader.intake.inventory import Handin
from grader.intake.recognise import Recogniser, original_name
from grader.intake.records import Remark, Submission, Work
from grader.intake.search import Search
from grader.source.answers import ELSEWHERE, UNREADABLE
from grader.source.stubs import is_untouched, written_tasks

_BACKUP = re.compile(r"(?<![a-z])(backups?|bak|old|orig|checkpoints?)(?![a-z])", re.IGNORECASE)
_MOST_RIVALS = 5  # Each is graded, to see whether the choice matters.
# A class hands in the same few stubs over and over.
_is_untouched = lru_cache(maxsize=128)(is_untouched)


def read_work(handin: Handin, recogniser: Recogniser) -> Submission:
    """One student's work on every exercise of the course."""
    search = Search(recogniser)
    for upload in handin.uploads:
        search.add(upload)
    files: dict[str, list[Work]] = defaultdict(list)
    unused = []
    for file in search.code:
        exercises, is_sure = recogniser.exercises_of(file.filename, file.source)
        for name in exercises:
            is_stub = _is_untouched(file.source, recogniser.tasks[name])
            files[name].append(replace(file, is_sure=is_sure, is_stub=is_stub))
        if not exercises:
            unused.append(file.filename)

    remarks = handin.remarks + [Remark("refused", text) for text in search.problems]
    work = {name: _code(name, files[name], recogniser, remarks) for name in sorted(files)}
    if unused and work:
        remarks.append(Remark("note", f"Not graded, being no exercise's file: {some(unused)}."))
    seen = [file.filename for file in search.code] + search.other_files
    seen += [f"{path} (not read: rename it if it is the work)" for path in search.ignored]
    about = (some(seen), handin.group, handin.doubt, tuple(search.marks))
    answers = {
        each.item: _answer(each.item, search, some(seen), remarks) for each in recogniser.questions
    }
    return Submission(handin.student, work, tuple(remarks), *about, answers)


def _code(exercise: str, files: list[Work], recogniser: Recogniser, remarks: list[Remark]) -> Work:
    def tasks_written(source: str) -> int:
        return len(written_tasks(source, recogniser.tasks[exercise]))

    best = _pick(exercise, files, tasks_written, recogniser.named_by, remarks)
    if recogniser.named_by(best.filename) != exercise:
        text = f"took {best.filename}, going by the functions it defines."
        remarks.append(Remark("note", text, exercise))
    return best


def _answer(item: str, search: Search, seen: str, remarks: list[Remark]) -> Work:
    """It is empty only if every file could be read, and the student added no text to any."""
    files = search.answers.get(item, [])
    attempts = []
    for time in sorted({*map(_time, files + search.unread)}):
        together = [each for each in files if _time(each) == time]
        unread = [each for each in search.unread if _time(each) == time]
        added = [each for each in together if each.source]
        if placed := [each for each in added if each.is_sure]:
            attempts += placed
        elif unread:
            attempts.append(replace(unread[0], source=UNREADABLE, is_stub=True))
        elif added:
            text = ELSEWHERE + "\n\n".join(dict.fromkeys(each.source for each in added))
            attempts.append(replace(added[-1], source=text, is_sure=True))
        else:
            attempts += [replace(each, is_sure=True) for each in together]
    if not attempts:
        if seen:
            remarks.append(Remark("problem", f"no answer was found in {seen}.", item))
        return Work("", "", is_stub=True)
    best = _pick(item, attempts, len, lambda _: item, remarks)
    if best.source == UNREADABLE:
        text = (
            f"the answer may be in {some([e.filename for e in search.unread])}, which was not read."
        )
        remarks.append(Remark("note", text, item))
    elif best.source.startswith(ELSEWHERE):
        text = f"nothing is under its heading, so all that was added to {best.filename} is marked."
        remarks.append(Remark("note", text, item))
    # An earlier attempt's answer in its place could count instead.
    placed = [e for e in best.earlier if e.source and not e.source.startswith(ELSEWHERE)]
    return replace(best, rivals=tuple(placed)) if best.source.startswith(ELSEWHERE) else best


def _pick(
    part: str,
    files: list[Work],
    amount: Callable[[str], int],
    named_by: Callable[[str], str | None],
    remarks: list[Remark],
) -> Work:
    """The latest file with work in it, and of those that came together, the most complete."""
    if not files[1:]:
        return files[0]
    written = {file.source: amount(file.source) for file in files}
    files = [file for file in files if written[file.source]] or files
    files = [file for file in files if not _BACKUP.search(file.filename)] or files

    def preference(file: Work) -> tuple[object, ...]:
        is_named = named_by(file.filename) == part
        # On Canvas only the order of files with the exercise's own name tells of attempts.
        attempt = (_time(file), file.upload * is_named)
        return attempt, written[file.source], is_named, original_name(file.filename)[1]

    best, *others = sorted(files, key=lambda f: (f.is_sure, preference(f)), reverse=True)
    earlier = {_time(file): file for file in others[::-1] if _time(file) < _time(best)}
    rivals = {
        file.source: file
        for file in others
        if file.source != best.source and _time(file) >= _time(best)
        if written[file.source] > (0 if file.is_sure else written[best.source])
        if not (file.upload < best.upload and named_by(file.filename))
    }
    if rivals:
        text = f"there is other work on it in {some([f.filename for f in rivals.values()])}"
        remarks.append(Remark("note", f"took {best.filename}, but {text}.", part))
    elif earlier or any(file.upload < best.upload for file in others):
        text = f"took {best.filename}, the latest of {len(files)} attempts."
        remarks.append(Remark("note", text, part))
    return replace(
        best, earlier=tuple(earlier.values()), rivals=tuple(rivals.values())[:_MOST_RIVALS]
    )


def _time(file: Work) -> float:
    when = file.submitted
    return when.replace(tzinfo=when.tzinfo or UTC).timestamp() if when else 0
