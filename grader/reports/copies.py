"""`similarity.csv` and `similarity.html`, for staff. No other report says who is on them."""

import csv
from collections.abc import Iterable, Mapping
from typing import TextIO

from grader.common.text import cell, count, listed
from grader.gradebook.book import Gradebook
from grader.reports.pages import template
from grader.similarity.findings import CLASS, SimilarPair

Found = Mapping[str, list[SimilarPair]]  # By exercise.

COLUMNS = ("exercise", "first", "second", "second_from", "share", "pieces", "tasks", "notes")


def notices(found: Found, exercises: Iterable[str], page: str) -> list[str]:
    pairs = sum(len(found.get(name, ())) for name in exercises)
    return [f"Possible copies: {count(pairs, 'pair')} of files. See {page}."] if pairs else []


def write_table(stream: TextIO, found: Found) -> None:
    writer = csv.writer(stream)
    writer.writerow(COLUMNS)
    for exercise, pairs in found.items():
        for pair in pairs:
            who = map(cell, (exercise, pair.first, pair.second, pair.origin))
            why = " ".join(pair.tasks), " ".join(_notes(pair))
            writer.writerow([*who, pair.share, pair.pieces, *map(cell, why)])


def write_page(stream: TextIO, found: Found, book: Gradebook) -> None:
    names = {each.id: each.name for each in book.students()}
    page = template("similarity.html")
    stream.writelines(page.generate(found=found, book=book, names=names, notes=_notes, CLASS=CLASS))


def _notes(pair: SimilarPair) -> list[str]:
    wrong = listed(pair.wrong_results)
    notes = {
        "The files are the same, letter for letter.": pair.is_same_text,
        "The file holds the solutions' markers.": pair.has_markers,
        f"Both give the same unusual wrong result in {wrong}.": wrong,
        f"{pair.crowd:,} files are this alike, so each is paired only once.": pair.crowd,
    }
    return [note for note, applies in notes.items() if applies]
