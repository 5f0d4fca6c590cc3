"""Synthetic downloads in every layout, for any class's files."""

import io
import zipfile
from typing import NamedTuple


class Person(NamedTuple):
    sis: str
    login: str
    first: str
    last: str
    number: str  # The LMS's own.

    @property
    def name(self):
        return f"{self.first} {self.last}"


MIRA = Person("00417", "m_tolvane", "Mira", "Tolvane", "40117")
BRAM = Person("417", "bram-o", "Bram", "Okwendo", "40152")
JOSE = Person("1e5", "jnunez", "José", "de Núñez", "40188")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def write(path, files):
    """Write files as a zip or as a folder, going by the path's suffix."""
    if path.suffix == ".zip":
        path.write_bytes(zipped(files))
        return path
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def plain(person, source):
    return {f"{person.sis}/logistic.py": source}


def zips(person, source):
    return {f"{person.sis}.zip": zipped({"03_logistic/logistic.py": source})}


def repositories(person, source):
    return {
        f"hw1-{person.login}/.git/HEAD": "ref: refs/heads/main",
        f"hw1-{person.login}/exercises/03_logistic/logistic.py": source,
    }


def canvas(person, source):
    name = f"{person.last}{person.first}".lower().replace(" ", "")
    return {f"{name}_{person.number}_99{person.number}_logistic-2.py": source}


def moodle(person, source):
    return {f"{person.name}_{person.number}_assignsubmission_file/Logistic (1).PY": source}


def old_moodle(person, source):
    return {f"{person.name}_{person.number}_assignsubmission_file_hw3_final.py": source}


def blackboard(person, source, time="2026-03-04-21-07-45"):
    attempt = f"Home_work 1_{person.login}_attempt_{time}"
    receipt = (
        f"Name: {person.name} ({person.login})\r\nAssignment: Home_work 1\r\n"
        "Date Submitted: Wednesday, 4 March 2026 21:07:45 o'clock CET\r\n"
        "Current Grade: Needs Marking\r\n\r\nComments:\r\nNone.\r\n\r\nFiles:\r\n"
        f"\tOriginal filename: logistic.py\r\n\tFilename: {attempt}_x7f3.py\r\n"
    )
    return {f"{attempt}.txt": receipt, f"{attempt}_x7f3.py": source}


def brightspace(person, source, time="Mar 4, 2026 907 PM"):
    return {"index.html": "", f"{person.number}-88310 - {person.name} - {time}/logistic.py": source}


def flat_brightspace(person, source):
    return {f"{person.number}-88310 - {person.name} - Mar 4, 2026 907 PM - logistic.py": source}


def gradescope(person, source):
    record = (
        f"submission_{person.number}:\n  :submitters:\n  - :name: {person.name}\n"
        f"    :sid: {person.sis}\n    :email: {person.login}@example.edu\n"
        "  :created_at: 2026-03-04 21:07:45.120000000 Z\n  :score: 0.0\n"
    )
    return {
        "assignment_73_export/submission_metadata.yml": record,
        f"assignment_73_export/submission_{person.number}/logistic.py": source,
    }


def nbgrader(person, source):
    return {
        "nbgrader_config.py": "",
        f"submitted/{person.sis}/ps1/logistic.py": source,
        f"submitted/{person.sis}/ps1/timestamp.txt": "2026-03-04 21:07:45.120000 UTC",
    }


# Each layout's maker, with the name that intake gives it and the field that becomes the id.
LAYOUTS = {
    plain: ("plain folders", "sis"),
    zips: ("a zip for each student", "sis"),
    repositories: ("cloned repositories", "login"),
    canvas: ("Canvas", "number"),
    moodle: ("Moodle", "number"),
    old_moodle: ("Moodle", "number"),
    blackboard: ("Blackboard", "login"),
    brightspace: ("Brightspace", "number"),
    flat_brightspace: ("Brightspace", "number"),
    gradescope: ("Gradescope", "sis"),
    nbgrader: ("nbgrader", "sis"),
}


def download(layout, sources):
    files = {}
    for person, source in sources.items():
        for name, content in layout(person, source).items():
            files[name] = files.get(name, "---\n") + content if name.endswith(".yml") else content
    return files
