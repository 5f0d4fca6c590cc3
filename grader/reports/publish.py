"""Write every report from the gradebook. A file is replaced whole, or not at all."""

import os
from pathlib import Path

from grader.common.errors import UsageError
from grader.common.files import replacing
from grader.gradebook.book import Gradebook, to_json
from grader.gradebook.grades import StudentGrade
from grader.gradebook.storage import disk_trouble
from grader.reports.feedback import PREAMBLE, feedback_page, first_line
from grader.reports.overview import Overview
from grader.reports.pages import template
from grader.reports.tables import GradebookCsv, ResultsJson

CSV, JSON, CLASS_PAGE, FEEDBACK = "gradebook.csv", "results.json", "class.html", "feedback"


def check_folder(folder: Path) -> None:
    """Before a first run: files with our reports' names are then somebody else's."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file. --out names a folder.")
    for path in (
        folder / CSV,
        folder / JSON,
        folder / CLASS_PAGE,
        *folder.glob(f"{FEEDBACK}/*.html"),
    ):
        if path.exists():
            raise UsageError(f"Grading could overwrite {path}. Move it, or choose another --out.")


def publish(book: Gradebook, overview: Overview) -> Overview:
    """Write the reports, and fill `overview` in the same pass."""
    folder, pages = book.folder, book.folder / FEEDBACK
    try:
        pages.mkdir(exist_ok=True)
        for draft in (*folder.glob(".*.part"), *pages.glob(".*.part")):
            draft.unlink()  # A killed run's. We hold the gradebook's lock, so it is nobody else's.
        with (
            replacing(folder / CLASS_PAGE) as class_page,
            # Without a byte-order mark, Excel garbles names with accents.
            replacing(folder / CSV, _csv_encoding(book)) as csv_stream,
            replacing(folder / JSON) as json_stream,
        ):
            table = GradebookCsv(csv_stream, book.exercises)
            results = ResultsJson(json_stream, book.exercises.values())
            _remove_pages_of_the_departed(book, pages)
            for grade in book.grades():
                row = overview.add(grade, book.mark_published(grade))
                table.add(grade, row.remarks)
                results.add(grade)
                _update_page(book, grade, pages / grade.page)
            results.finish()
            class_page.writelines(template("class.html").generate(overview=overview))
            for stream in (class_page, csv_stream, json_stream):
                stream.flush()  # A full disk must stop all three, or they would disagree.
                os.fsync(stream.fileno())
    except OSError as error:
        raise disk_trouble(folder, error) from error
    return overview


def _csv_encoding(book: Gradebook) -> str:
    plain = all((each.id + each.name + each.email).isascii() for each in book.students())
    return "utf-8" if plain and to_json(book.policy).isascii() else "utf-8-sig"


def _update_page(book: Gradebook, grade: StudentGrade, path: Path) -> None:
    if _first_line_of(path) != first_line(book, grade):
        with replacing(path) as stream:
            stream.write(feedback_page(book, grade))


def _remove_pages_of_the_departed(book: Gradebook, pages: Path) -> None:
    for name in {entry.name for entry in os.scandir(pages) if entry.is_file()} - book.pages():
        if name.endswith(".html") and _first_line_of(pages / name).startswith(PREAMBLE):
            (pages / name).unlink()


def _first_line_of(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return stream.readline(200).decode(errors="replace")
    except FileNotFoundError:
        return ""
