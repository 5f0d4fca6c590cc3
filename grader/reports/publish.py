"""Write every report from the gradebook. A file is replaced whole, or not at all."""

import os
from pathlib import Path

from grader.common.errors import UsageError
from grader.common.files import replacing, write_whole
from grader.gradebook import backups
from grader.gradebook.book import Gradebook, to_json
from grader.gradebook.copies import found_pairs
from grader.gradebook.grades import StudentGrade
from grader.gradebook.storage import FILENAME, disk_trouble
from grader.reports import copies
from grader.reports.feedback import PREAMBLE, feedback_page, first_line
from grader.reports.ledger import Ledger
from grader.reports.overview import Overview
from grader.reports.pages import template
from grader.reports.tables import GradebookCsv, ResultsJson

CSV, JSON, CLASS_PAGE, FEEDBACK = "gradebook.csv", "results.json", "class.html", "feedback"
PAIRS, PAIRS_PAGE = "similarity.csv", "similarity.html"
FILES = (CSV, JSON, CLASS_PAGE, PAIRS, PAIRS_PAGE)


def check_folder(folder: Path) -> None:
    """Before a first run: files with our reports' names are then somebody else's."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file. --out names a folder.")
    for path in _reports(folder):
        raise UsageError(f"Grading could overwrite {path}. Move it, or choose another --out.")


def publish(book: Gradebook) -> tuple[Overview, list[str]]:
    """Write the reports, which finishes a change. Returns also a word on any edited one."""
    last, ledger = book.settings.last_run, Ledger(book.folder)
    pairs, encoding = found_pairs(book), _csv_encoding(book)
    alike = copies.notices(pairs, last.exercises or book.current_assignment().exercises, PAIRS_PAGE)
    overview = Overview(book, [*last.notices, *alike], last.origin, last.graded)
    folder, pages, parts = book.folder, book.folder / FEEDBACK, [*book.exercises, *book.items]
    try:
        pages.mkdir(exist_ok=True)
        for draft in (*folder.glob(".*.part"), *pages.glob(".*.part")):
            draft.unlink()  # A killed run's. We hold the gradebook's lock, so it is nobody else's.
        for name in FILES:
            ledger.make_way(folder / name)
        with replacing(folder / PAIRS_PAGE) as page, replacing(folder / PAIRS, encoding) as stream:
            copies.write_table(stream, pairs)
            copies.write_page(page, pairs, book)
        with (
            replacing(folder / CLASS_PAGE) as class_page,
            replacing(folder / JSON) as json_stream,
            # Replaced first, so that if Excel has it locked, all three stay as they were.
            replacing(folder / CSV, encoding) as csv_stream,
        ):
            table = GradebookCsv(csv_stream, parts, has_bonus=bool(book.policy.bonuses))
            results = ResultsJson(json_stream, book.exercises.values())
            _remove_pages_of_the_departed(book, pages, ledger)
            for grade in book.grades():
                row = overview.add(grade, book.record_published(grade))
                table.add(grade, row.remarks)
                results.add(grade)
                _update_page(book, grade, pages / grade.page, ledger)
            results.finish()
            class_page.writelines(template("class.html").generate(overview=overview))
            for stream in (class_page, csv_stream, json_stream):
                stream.flush()  # A full disk must stop all three, or they would disagree.
                os.fsync(stream.fileno())
        for name in FILES:
            ledger.wrote(folder / name)
        notices = ledger.close()
    except OSError as error:
        raise disk_trouble(folder, error) from error
    book.remember(finished=True)
    book.commit()
    return overview, notices


def withdraw(folder: Path) -> None:
    """Remove the reports that are as we wrote them."""
    ledger = Ledger(folder)
    for path in _reports(folder):
        if not ledger.is_someone_elses(path):
            path.unlink()


def keep_out_of_git(folder: Path) -> None:
    """By name, since the folder may hold other things too."""
    names = (".gitignore", f"{FILENAME}*", backups.FOLDER, CSV, JSON, CLASS_PAGE, FEEDBACK)
    if not (path := folder / ".gitignore").exists():
        lines = (*names, "canvas*", "moodle*", "similarity*")
        write_whole(path, "".join(f"/{name}\n" for name in lines).encode())


def _reports(folder: Path) -> list[Path]:
    paths = (*(folder / name for name in FILES), *folder.glob(f"{FEEDBACK}/*.html"))
    return [path for path in paths if path.exists()]


def _csv_encoding(book: Gradebook) -> str:
    """Without a byte-order mark, Excel garbles names with accents."""
    plain = all((each.id + each.name + each.email).isascii() for each in book.students())
    return "utf-8" if plain and to_json(book.policy).isascii() else "utf-8-sig"


def _update_page(book: Gradebook, grade: StudentGrade, path: Path, ledger: Ledger) -> None:
    if _first_line_of(path) != first_line(book, grade):
        ledger.make_way(path)
        with replacing(path) as stream:
            stream.write(feedback_page(book, grade))
        ledger.wrote(path)


def _remove_pages_of_the_departed(book: Gradebook, pages: Path, ledger: Ledger) -> None:
    for name in {entry.name for entry in os.scandir(pages) if entry.is_file()} - book.pages():
        if name.endswith(".html") and _first_line_of(pages / name).startswith(PREAMBLE):
            ledger.make_way(pages / name)
            (pages / name).unlink()


def _first_line_of(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return stream.readline(200).decode(errors="replace")
    except FileNotFoundError:
        return ""
