"""Finding copies: how well beside copydetect, and at what cost.

In synthetic_class.zip, `w07` is an independent, model-written student. `w07-disguised` and
`w07-rewritten` hold model-written copies of some of their files.
"""

import csv
import io
import random
import re
import time
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from itertools import combinations
from pathlib import Path

from benchmarks.bench import LOGISTIC, Bench, heading, ms, row, target, targets
from grader.batch.copies import search_for_copies
from grader.course.catalog import Exercise
from grader.gradebook import copies as stored
from grader.gradebook.book import read_gradebook
from grader.reports import copies as report
from grader.similarity.findings import OwnedFile
from grader.similarity.search import find_pairs

CLASS = Path(__file__).with_name("synthetic_class.zip")
EXERCISES = ("02", "03", "10", "09", "16", "17")  # The thresholds were set on the first three.
KINDS = ("disguised", "rewritten", "honest")


def answers_to(exercise: Exercise) -> dict[str, str]:
    with zipfile.ZipFile(CLASS) as archive:
        names = (name for name in archive.namelist() if name.endswith(f"/{exercise.filename}"))
        return {name.partition("/")[0]: archive.read(name).decode() for name in names}


def kind_of(first: str, second: str) -> str:
    """A copy's likeness to anyone but its source counts as an honest pair."""
    source, copy = sorted((first, second))
    return copy.partition("-")[2] if copy.startswith(f"{source}-") else "honest"


def accuracy(bench: Bench) -> None:
    """Planted copies that are found, and honest pairs that are listed."""
    exercises = [bench.course.find(name) for name in EXERCISES]
    folder = bench.scratch / "copies"
    folder.mkdir()
    (folder / "class.zip").write_bytes(CLASS.read_bytes())
    bench.grade(folder, *(f"--exercise={name}" for name in EXERCISES))
    with (folder / "grades/similarity.csv").open() as stream:
        listed = [
            (each["exercise"], kind_of(each["first"], each["second"]))
            for each in csv.DictReader(stream)
        ]
    heading("Exercise", *KINDS)
    for each in exercises:
        every = Counter(kind_of(*pair) for pair in combinations(answers_to(each), 2))
        row(each.name, *(f"{listed.count((each.name, k))} of {every[k]:,}" for k in KINDS))
    if not find_spec("copydetect"):
        print("\nTo compare with copydetect, install it.")
        return
    theirs = [score for each in exercises for score in _copydetect(each)]
    heading("To find as many as we do of", "Copies", "Honest pairs: ours", "copydetect's")
    for kinds in (KINDS[:1], KINDS[:2]):
        found = sum(kind in kinds for _, kind in listed)
        least = sorted((score for kind, score in theirs if kind in kinds), reverse=True)[found - 1]
        accused = sum(kind == "honest" and score >= least for kind, score in theirs)
        ours = sum(kind == "honest" for _, kind in listed)
        row(" and ".join(kinds), str(found), str(ours), str(accused))


def _copydetect(exercise: Exercise) -> Iterator[tuple[str, float]]:
    """With its defaults, the stub as boilerplate, and the lesser of a pair's two scores."""
    from copydetect import CodeFingerprint, compare_files

    def fingerprint(source: str, **options: object) -> CodeFingerprint:
        return CodeFingerprint("a.py", 25, 1, fp=io.StringIO(source), language="python", **options)

    stub = list(fingerprint(exercise.work.read_text()).hashes)
    prints = {k: fingerprint(text, boilerplate=stub) for k, text in answers_to(exercise).items()}
    for first, second in combinations(prints, 2):
        yield kind_of(first, second), min(compare_files(prints[first], prints[second])[1])


def cost(bench: Bench) -> None:
    """What finding copies adds to a batch, and how that grows with the class."""
    exercise = bench.course.find(LOGISTIC)
    files = [_functions(text) for name, text in answers_to(exercise).items() if "-" not in name]

    def mixed(_: Exercise, number: int) -> str:
        """Each function is one synthetic student's, so the files differ as theirs do."""
        chance = random.Random(number)
        chosen = (chance.choice(files) for _ in exercise.task_names)
        parts = (
            each[""] + each[task] for each, task in zip(chosen, exercise.task_names, strict=True)
        )
        return "\n".join(parts)

    folder = bench.download([exercise], mixed, 300)
    whole = bench.grade(folder)
    with read_gradebook(folder / "grades") as book:  # Which commits nothing.
        stored.save_search(book, exercise.name, "", set(), [])
        start = time.process_time()
        search_for_copies(book, bench.course)
        found = stored.found_pairs(book)
        report.write_table(io.StringIO(), found)
        report.write_page(io.StringIO(), found, book)
        added = time.process_time() - start
    targets()
    for what, rest in (("CPU", whole.cpu - added), ("the clock", whole.clock - added)):
        target(f"Added to 300, by {what}", f"{ms(added)}, {ms(rest)}", added / rest, most=0.2)
    for what, alike in (("all different", 1), ("half the same", 2)):
        small, large = (
            _seconds(exercise, (mixed(exercise, n * (n % alike == 0)) for n in range(size)))
            for size in (1000, 10_000)
        )
        target(f"10,000 to 1,000, {what}", f"{ms(large)}, {ms(small)}", large / small, most=15)


def _functions(source: str) -> dict[str, str]:
    """By name. Under "" is what comes before the first."""
    head, *functions = re.split(r"^(?=def )", source, flags=re.MULTILINE)
    return {"": head} | {text[4:].partition("(")[0]: text for text in functions}


def _seconds(exercise: Exercise, sources: Iterable[str]) -> float:
    entries = [OwnedFile(f"s{number}", source, {}) for number, source in enumerate(sources)]
    start = time.process_time()
    report.write_table(io.StringIO(), {exercise.name: find_pairs(exercise, entries)})
    return time.process_time() - start
