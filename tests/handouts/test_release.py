import ast
import json
import re
import shutil
import sys
import tomllib
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.common.files import write_whole
from grader.course.catalog import Course
from grader.course.pages import ORIGINALS, QUESTIONS
from grader.course.work import JUST_ARRIVED, lay_out
from grader.handouts.links import mend_links
from grader.library.finding import homes_in
from tests.support.commands import ROOT
from tests.support.learner import Folder, edit

POSIX_ONLY = {"fcntl", "grp", "posix", "pty", "pwd", "pyseccomp", "resource", "termios", "tty"}


@pytest.fixture
def author(tmp_path):
    """A small course from 0.1.0: 09_cart, and 19_knn from `grader new`."""
    shutil.unpack_archive(ROOT / "tests/stored/course-0.1.0.zip", tmp_path / "course")
    return Folder(tmp_path / "course")


def names_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(folder).as_posix() for path in files}


@pytest.mark.parametrize(
    "options",
    [
        ["-e", "03"],
        ["-e", "03", "--notebooks"],
        pytest.param([], marks=pytest.mark.sweep),
        pytest.param(["--notebooks"], marks=pytest.mark.sweep),
    ],
    ids=["one file", "one notebook", "all files", "all notebooks"],
)
def test_no_release_holds_a_secret_or_a_stray_file(instructor, tmp_path, leaks, options):
    stub = instructor.work.read_bytes()
    instructor.write()
    strays = [
        "exercises/03_logistic/logistic_solved.py",
        "exercises/03_logistic/03_logistic.ipynb",
        "exercises/03_logistic/my_figure.png",
        "exercises/03_logistic/notes.txt",
        "exercises/03_logistic/.ipynb_checkpoints/logistic-checkpoint.py",
        "exercises/shared/scratch.py",
        "exercises/answers.md",
        "data/grades.csv",
    ]
    for name in strays:
        (instructor.root / name).parent.mkdir(exist_ok=True)
        shutil.copy(instructor.work, instructor.root / name)

    for target in (tmp_path / "out", tmp_path / "out.zip"):
        instructor.release(target, *options)
        assert leaks(target) == []
    zipped = set(zipfile.ZipFile(tmp_path / "out.zip").namelist())
    assert zipped.isdisjoint([*strays, "exercises/03_logistic/logistic.py"])
    assert not [name for name in zipped if re.search("solutions|hidden|bundled|mistakes", name)]
    assert zipped - names_in(tmp_path / "out") == {"exercises/.released/new"}
    laid_out = {name for name in names_in(tmp_path / "out") - zipped if name[0] != "."}
    assert len(laid_out) == 2 * len([*tmp_path.glob("out/exercises/[0-9]*")])  # Work and figure.
    if "--notebooks" not in options:
        assert (tmp_path / "out/exercises/03_logistic/logistic.py").read_bytes() == stub


def test_the_search_would_find_every_reference_and_hidden_suite(repository, tmp_path, leaks):
    solutions = repository.root / "solutions"
    found = {secret for secret, _ in leaks(solutions)}
    assert found >= {
        f"solutions/{name}" for name in names_in(solutions) if re.fullmatch(r"\d\w+/\w+\.py", name)
    }
    cell = {"source": repository.answer().splitlines(keepends=True)}
    (tmp_path / "solved.ipynb").write_text(json.dumps({"cells": [cell]}))
    assert "solutions/03_logistic/logistic.py" in dict(leaks(tmp_path))


def test_the_whole_release_has_no_secret_and_imports_only_what_it_has(repository, tmp_path, leaks):
    repository.release(tmp_path, "--notebooks")
    assert leaks(tmp_path) == []
    declared = tomllib.loads((tmp_path / "pyproject.toml").read_text())["project"]["dependencies"]
    ours = tomllib.loads((repository.root / "pyproject.toml").read_text(encoding="utf-8"))
    assert set(declared) - set(ours["project"]["dependencies"]) == {"jupyterlab>=4.0"}
    installed = {
        "IPython",
        "markdown_it",
        "cycler",
        "hatchling",
        "mpl_toolkits",
        "scipy",
        "sklearn",
        "threadpoolctl",
    }
    installed |= {
        each.partition(">")[0].replace("-", "_") for each in declared
    } | sys.stdlib_module_names

    for path in tmp_path.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    parts = [*getattr(node, "module", "").split("."), *alias.name.split(".")]
                    top = next(filter(None, parts))
                    if top in ("grader", "exercises"):
                        assert is_importable(tmp_path, parts), (path, parts)
                    else:
                        assert top in installed - POSIX_ONLY, (path, top)


def is_importable(root, parts):
    if parts[:-1] == ["grader", "library"] and parts[-1] in homes_in(Course(root)):
        return True
    place = root.joinpath(*parts)
    package = place.parent / "__init__.py"
    is_module = any(each.with_suffix(".py").exists() for each in (place, place.parent))
    return is_module or (
        package.exists() and re.search(rf"(import.*|def )\b{place.name}\b", package.read_text())
    )


@pytest.mark.sweep
def test_the_runtime_uses_only_what_windows_has(learner):
    learner.run(
        "mypy",
        "--platform=win32",
        "--exclude=set_up",
        "--ignore-missing-imports",
        "grader",
        PYTHONUTF8="1",
    )


def test_releasing_again_keeps_work_and_renews_untouched_stubs(
    instructor, released, folder, tmp_path
):
    learner = Folder(tmp_path / "out")
    shutil.copytree(released, learner.root)
    learner.write(sigmoid="return 42")
    said = instructor.release(learner.root, "-e", "03", "-e", "16", "--notebooks")
    assert "logistic.py holds work" in said
    assert learner.work.read_text(encoding="utf-8") == learner.answer(sigmoid="return 42")
    assert not (learner.root / "exercises/16_kmeans/kmeans.py").exists()
    assert "03_logistic/logistic.py\n  16_kmeans/16_kmeans.ipynb" in learner.grader("submit")


def test_release_overwrites_nothing_that_is_not_its_own(instructor, tmp_path):
    (tmp_path / "project").mkdir()
    for name in ("project/README.md", "thesis.zip", "notes"):
        (tmp_path / name).write_text("mine")
    before = {name: (tmp_path / name).read_bytes() for name in names_in(tmp_path)}
    for target in (
        ".",
        "exercises/out",
        "solutions/x.zip",
        "../project",
        "../thesis.zip",
        "../notes",
    ):
        instructor.release(target, "-e", "3", status=2)
    assert {name: (tmp_path / name).read_bytes() for name in names_in(tmp_path)} == before


def test_the_hidden_twins_that_a_mac_leaves_on_a_usb_stick_are_passed_over(tmp_path):
    for name in (f"{QUESTIONS}/._03_logistic.json", f"{ORIGINALS}/._README.md.json", JUST_ARRIVED):
        write_whole(tmp_path / name, b"\0\5\x16\7\0\2\0\0Mac OS X")
    assert lay_out(Course(tmp_path)) == []
    assert not (tmp_path / JUST_ARRIVED).exists()


def test_a_stale_stub_is_not_released(instructor, tmp_path):
    reference = instructor.root / "solutions/03_logistic/logistic.py"
    reference.write_bytes(reference.read_bytes().replace(b"Squash", b"Squeeze"))
    assert "grader build" in instructor.release(tmp_path / "out", "-e", "3", status=2)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("test_knn.py", "[2, 40]", "[2, 41]", "fails a visible check"),
        ("test_knn.py", "import", "import (", "The checks could not run"),
        ("figure.py", '"rescale")', '"rescale", "dropped")', "needs dropped"),
        ("figure.py", "student.rescale", "student.dropped", "uses student.dropped"),
        ("figure.py", "NEEDS", "WANTS", "does not load"),
    ],
)
def test_an_exercise_that_nobody_could_finish_is_not_released(author, name, old, new, said):
    edit(author.root / "exercises/19_knn" / name, old, new)
    assert said in author.release("../out", "-e", "19", status=2)
    assert not (author.root.parent / "out").exists()


def test_what_a_lesson_links_to_goes_out_unless_it_is_secret(author, tmp_path):
    lesson = author.root / "exercises/19_knn/README.md"
    solution = (author.root / "solutions/19_knn/knn.py").read_text()
    public = {
        "slides.pdf": "[slides](slides.pdf#page=2)",
        "week 1.pptx": "[more](week%201.pptx)",
        "img/a.png": "![a](img/a.png)",
        "img/b.webp": '<img src="img/b.webp" width="9">',
        "demo.py": "[demo][ref]\n\n[ref]: demo.py",
        "../../slides/all.pdf": "[all](../../slides/all.pdf)",
        "../../docs/notes.md": "[notes](../../docs/notes.md)",
        "../../docs/deeper.pdf": "",
    }
    secret = {
        "../../solutions/19_knn/walkthrough.pdf": "secret",
        "../../roster.csv": "secret",
        "../../../outside.pdf": "secret",
        ".hidden.pdf": "secret",
        "solved.py": re.sub(".*###.*", "", solution),
        "solved.html": solution,
        "copy.toml": (author.root / "solutions/19_knn/mistakes.toml").read_text(),
    }
    for name, text in (dict.fromkeys(public, "[deeper](deeper.pdf)") | secret).items():
        (lesson.parent / name).parent.mkdir(exist_ok=True)
        (lesson.parent / name).write_text(text)
    (lesson.parent / "alias.pdf").symlink_to("../../solutions/19_knn/walkthrough.pdf")
    left_out = [*secret, "alias.pdf", "missing.pdf"]
    links = [*public.values(), *(f"[see]({name})" for name in left_out)]
    lesson.write_text("\n\n".join([lesson.read_text(), *links]))

    said = author.release(tmp_path / "x/out.zip", "-e", "19")
    assert re.findall("links to (.*), which is left out", said) == left_out
    shutil.unpack_archive(tmp_path / "x/out.zip", tmp_path / "x/out")
    folder = tmp_path / "x/out/exercises/19_knn"
    assert [name for name in [*public, *left_out] if (folder / name).exists()] == [*public]
    assert "[slides](slides.pdf#page=2)" in (folder / "README.md").read_text()
    index = (folder.parent / "README.md").read_text(encoding="utf-8")
    assert re.search(r"\| 18 \|.*\n\| 19 \| \[Min-max scaling\]\(19_knn/README.md\) \|", index)

    (lesson.parent / "table.txt").symlink_to("../../solutions/19_knn/knn.py")
    edit(lesson, "Two flats", "In table.txt, two flats")
    assert "leads into solutions/" in author.release("../y", "-e", "19", status=2)


def test_every_link_in_a_release_leads_somewhere(released):
    for page in released.rglob("*.md"):
        text = re.sub(r"```.*?```|`.*?`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
        for target in re.findall(r"\]\(([^):#]+)[)#]", text):
            assert (page.parent / target).exists(), (page, target)
    lesson = (released / "exercises/03_logistic/README.md").read_text(encoding="utf-8")
    assert "gradient descent (handed out separately)" in lesson


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("[here](../b/README.md#top)", "[here](../b/README.md#top)"),
        ("[the folder](../b)", "[the folder](../b)"),
        ("[`gini` again](../09_c/README.md#gini)", "`gini` again (handed out separately)"),
        ("[staff](../../docs/instructors.md)", "staff"),
        ("[a.py](a.py)", "[a.ipynb](a.ipynb)"),
        ("[web](https://example.org/x) [up](#top)", "[web](https://example.org/x) [up](#top)"),
        ("`[f](x)` $[0](x)$\n```\n[f](x)\n```", "`[f](x)` $[0](x)$\n```\n[f](x)\n```"),
        ("见[讲义](notes.pdf)", "见讲义"),
    ],
)
def test_links_are_mended(text, mended):
    renamed = {"exercises/a/a.py": "exercises/a/a.ipynb"}
    assert mend_links(text, "exercises/a/README.md", {"exercises/b/README.md"}, renamed) == mended


@settings(derandomize=True, max_examples=200, database=None, deadline=None)
@given(st.lists(st.sampled_from(["[", "]", "`", "```", "\n", " ", "x", "[word](b.md)"])))
def test_mending_keeps_every_word_and_every_sound_link(pieces):
    text = "".join(pieces)
    assert mend_links(text, "README.md", {"b.md"}, {}) == text
    assert mend_links(text, "README.md", set(), {}).count("word") == text.count("word")
