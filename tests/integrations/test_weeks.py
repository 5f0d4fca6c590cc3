import csv

from tests.support import downloads
from tests.support.downloads import MIRA, write


def exercise(name, points):
    module = name[3:]
    manifest = f'title = "The {module}"\nmodule = "{module}"\n[[task]]\n'
    check = (
        f"def test_{module}_of_two(student):\n    student.{module}.given(2).matches_reference()\n"
    )
    return {
        f"exercises/{name}/exercise.toml": f'{manifest}name = "{module}"\npoints = {points}',
        f"solutions/{name}/{module}.py": f"def {module}(x):\n    return x\n",
        f"solutions/{name}/test_hidden_{module}.py": check,
    }


def test_each_week_goes_to_its_own_assignment(grader, tmp_path):
    write(tmp_path, exercise("01_first", 4) | exercise("02_second", 6))
    weeks = {"11": ("first", "x"), "21": ("second", "0")}
    for number, (module, result) in weeks.items():
        worksheet = (
            "Identifier,Full name,ID number,Grade,Maximum Grade,Last modified (grade)\n"
            f"Participant {number},{MIRA.name},{MIRA.sis},,10,-\n"
        )
        source = f"def {module}(x):\n    return {result}\n"
        write(tmp_path / "week.zip", downloads.old_moodle(MIRA._replace(number=number), source))
        write(tmp_path, {f"{number}.csv": worksheet})
        grader("grade", "week.zip", "--roster", f"{number}.csv", "-j1")

    def exported(system, *arguments):
        grader("export", system, *arguments)
        with (tmp_path / f"grades/{system}.csv").open(newline="") as file:
            return list(csv.reader(file))

    assert [exported("moodle", f"{number}.csv")[1][3] for number in weeks] == ["10.00", "0.00"]
    assert exported("moodle", "21.csv", "-e", "1", "-e", "2")[1][3] == "4.00"

    gradebook = 'Student,ID,Section,The First (5)\n"Tolvane, Mira",40117,ML,\n'
    write(tmp_path, {"canvas.csv": gradebook})
    grader("export", "canvas", "canvas.csv", "--column", "The First", status=2)
    assert exported("canvas", "canvas.csv") == [
        ["Student", "ID", "Section", "The First (5)", "02_second"],
        ["    Points Possible", "", "", "", "6.00"],
        ["Tolvane, Mira", "40117", "ML", "4.00", "0.00"],
    ]
