"""Take the gradebook and its reports back to before the last change."""

from pathlib import Path

from grader.common.errors import UsageError
from grader.gradebook import backups, storage
from grader.gradebook.book import Gradebook
from grader.reports.publish import publish, withdraw


def undo(folder: Path) -> list[str]:
    """A gradebook that is damaged or gone is instead brought back as the last change left it."""
    path, copies = folder / storage.FILENAME, backups.steps(folder)
    if not (copies or path.is_file()):
        raise UsageError(f"{folder} holds no gradebook. Name the folder with --out.")
    try:
        with storage.connect(folder, write=True) as database:
            book = Gradebook(database, folder)
            step, undone = book.settings.step, book.settings.last_run
            earlier = [each for each in copies if each < step]
            if not earlier and not (step == 1 and book.settings.began_empty):
                raise UsageError(f"There is no earlier copy of {path} in {backups.FOLDER}/.")
            kept = backups.save(database, folder, "undone")
            said = [f"Undid: {undone.summary}", f"The gradebook as it was until now is {kept}."]
            if earlier:
                return [*said, *_restore(book, earlier[-1])]
            withdraw(folder)
            backups.forget_after(folder, 0)
        path.unlink()
        return [*said, f"That was the first run, so {folder} now holds no grades."]
    except storage.Damaged:
        if not copies:
            raise
    kept = backups.set_aside(path)
    with storage.connect(folder, write=True, to_restore=True) as database:
        said = [f"Restored the last copy. The damaged file is {kept}."]
        return [*said, *_restore(Gradebook(database, folder), copies[-1])]


def _restore(book: Gradebook, step: int) -> list[str]:
    backups.restore(book.database, book.folder, step)
    book = Gradebook(book.database, book.folder)
    _, notices = publish(book)
    return [
        f"The reports in {book.folder} were written again.",
        *notices,
    ]
