import json
import shutil

from tests.support import downloads
from tests.support.downloads import BRAM, JOSE, LAYOUTS, MIRA, download, write


def as_notebooks(person, source):
    cells = ["%matplotlib inline\n!pip install numpy", *source.split("\n\n\n"), "sigmoid?"]
    notebook = {"cells": [{"cell_type": "code", "source": cell} for cell in cells]}
    return {f"{person.sis}/Untitled.ipynb": json.dumps(notebook)[:-3]}


def from_windows(person, source):
    text = source.replace("    ", "\t").replace("\n", "\r\n")
    return {f"{person.sis}/logistic.py": text.encode("utf-8-sig") + "# 逻辑\r\n".encode("gbk")}


def test_every_layout_gives_the_scores_of_plain_folders(grader, graded, sources, tmp_path):
    # One gradebook for all, with new ids for each layout, spares grading the same files again.
    shutil.copytree(graded.out.parent, tmp_path, dirs_exist_ok=True)
    fields = {layout: field for layout, (_, field) in LAYOUTS.items() if layout != downloads.plain}
    twins = {}
    for n, (layout, field) in enumerate(
        (fields | {as_notebooks: "sis", from_windows: "sis"}).items()
    ):
        files = {}
        for old in (MIRA, BRAM, JOSE):
            new = old._replace(
                sis=f"{old.sis}{n}",
                login=f"{old.login}{n}",
                number=f"{old.number}{n}",
                last=f"L{n}",
            )
            files[new], twins[getattr(new, field)] = sources[old], old.sis
        grader("grade", write(tmp_path / f"{layout.__name__}.zip", download(layout, files)), "-j1")

    students = json.loads((tmp_path / "grades/results.json").read_text())["students"]

    def tasks(student):
        found = students[student]["exercises"]["03_logistic"]["tasks"]
        return {name: (task["score"], task["status"]) for name, task in found.items()}

    assert len(twins) == 3 * (len(LAYOUTS) + 1)
    assert {new: tasks(new) for new in twins} == {new: tasks(old) for new, old in twins.items()}
