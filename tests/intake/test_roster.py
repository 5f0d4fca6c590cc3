import csv
import io
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.common.errors import UsageError
from grader.common.table import read_table
from grader.intake.records import Person
from grader.intake.times import parse_time
from tests.support import downloads
from tests.support.downloads import BRAM, JOSE, LAYOUTS, MIRA, download
from tests.support.tiny_course import answer

PLAIN = """id,name,email
00417,Mira Tolvane,m_tolvane@example.edu
417,Bram Okwendo,bram-o@example.edu
1e5,José de Núñez,jnunez@example.edu
"""
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (88310),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,20.00,(read only)
"Tolvane, Mira",40117,00417,m_tolvane,ML 101,17.50,87.50
"Okwendo, Bram",40152,417,bram-o,ML 101,EX,
"de Núñez, José",40188,1e5,jnunez,ML 101,,
"Student, Test",40999,,5f1c9a,ML 101,,
"""
WORKSHEET = """\
Identifier,"Full name","Email address",Status,Group,Grade,"Maximum Grade",\
"Last modified (submission)","Last modified (grade)"
"Participant 40117","Mira Tolvane",m_tolvane@example.edu,"Submitted for grading -  - ",\
Team Heron,,20.00,"Wednesday, 4 March 2026, 9:07 PM",-
"Participant 40152","Bram Okwendo",bram-o@example.edu,"Submitted for grading - 3 mins late",\
Team Heron,,20.00,"Thursday, March 5, 2026, 12:03 AM",-
"Participant 40188","José de Núñez",jnunez@example.edu,"No submission",,,20.00,-,-
"""
PARTICIPANTS = """"First name","Last name","ID number","Email address",Groups
Mira,Tolvane,00417,m_tolvane@example.edu,
Bram,Okwendo,417,bram-o@example.edu,
José,"de Núñez",1e5,jnunez@example.edu,
"""
ROSTERS = {"plain": PLAIN, "Canvas": CANVAS, "worksheet": WORKSHEET, "participants": PARTICIPANTS}


def separated(text, separator):
    rows = [[cell.replace(".00", ",00") for cell in row] for row in csv.reader(io.StringIO(text))]
    csv.writer(buffer := io.StringIO(), delimiter=separator).writerows(rows)
    return buffer.getvalue()


SAVED = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "semicolons": lambda text: separated(text, ";"),
    "tabs": lambda text: separated(text, "\t"),
    "Excel's hint": lambda text: "sep=;\n" + separated(text, ";"),
    "title rows": lambda text: "ML 101, spring; class list\nName:,Section B\n\n" + text,
    "empty rows": lambda text: text.replace("\n", "\n,,\n\n"),
    "old Mac lines": lambda text: text.replace("\n", "\r"),
    "upper case": lambda text: text.split("\n")[0].upper() + text[text.index("\n") :],
    "a repeated row": lambda text: text + text.splitlines()[3],
    "a footer": lambda text: text + "\nTotal: 3\n-----\nPrinted by the registrar's office\n",
    "guarded zeros": lambda text: text.replace("00417", '="00417"'),
}


@pytest.mark.parametrize("kind", ROSTERS)
@pytest.mark.parametrize("change", SAVED)
def test_rosters_read_alike_however_they_were_saved(roster, kind, change):
    def facts(text):
        return [(row.student, row.submitted, row.late) for row in roster(text).rows]

    assert facts(SAVED[change](ROSTERS[kind])) == facts(ROSTERS[kind])
    assert len(facts(ROSTERS[kind])) == 3


def test_what_each_kind_of_roster_knows(roster):
    mira = Person("00417", "Mira Tolvane", "m_tolvane@example.edu")
    assert roster(PLAIN).rows[0].student == mira
    assert roster(PARTICIPANTS).rows[2].student.name == "José de Núñez"
    canvas = Person("40117", "Tolvane, Mira", "", "00417", "m_tolvane", "40117")
    assert roster(CANVAS).rows[0].student == canvas
    assert roster("student,name\nm1,Mira\n").rows[0].student == Person("m1", "Mira")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (PLAIN.encode("cp1252"), "CSV UTF-8"),
        (PLAIN.encode("utf-16"), "CSV UTF-8"),
        (downloads.zipped({"sheet1.xml": ""}), "CSV UTF-8"),
        ("", "is empty"),
        ("id,name\n", "no students"),
        ("who,what\n1,2\n", "should have id, login or email, but has 'who', 'what'"),
        (PLAIN + "417,Ann,ann@example.edu\n", "line 5: the id '417' is someone else's on line 3"),
        ("id,name\n1,Mira\n,Bram\n", "line 3: 'Bram' has no id"),
        ("name,id\nTolvane, Mira,1\n", "line 2: there are more cells"),
        ('id,name\n1,"Mira\n2,Bram\n', "line 2: a quotation mark"),
        ("id,name\n2.02601E+11,Mira\n", "turned an id into 2.02601E"),
        ("id,name\n417.0,Mira\n", "turned an id into 417.0"),
        ("ID,Name,Geändert (Abgabe),Geändert (Bewertung)\nTeilnehmer/in5,M,-,-\n", "language"),
        ("标识符,全名,成绩,最后修改（作业）,最后修改（成绩）\n参与者5821,李明,,-,-\n", "language"),
        (WORKSHEET.replace("No submission", "Extension granted until: 9/3/26"), "line 4: the date"),
        ("id,submitted\n1,03/04/2026 13:15\n", "line 2: the time '03/04/2026 13:15' is unclear"),
    ],
)
def test_a_roster_that_cannot_be_trusted_is_refused_with_the_cause(roster, content, cause):
    with pytest.raises(UsageError, match=cause):
        roster(content)


@pytest.mark.parametrize("kind", ROSTERS)
@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.__name__)
def test_any_roster_names_the_students_of_any_download(take, roster, kind, layout):
    if kind == "worksheet" and layout in (downloads.plain, downloads.zips, downloads.nbgrader):
        layout = downloads.moodle  # Those have only the student number, which it lacks.
    listed = roster(ROSTERS[kind])
    taken = take(download(layout, {MIRA: answer("Mira"), JOSE: answer("José")}), roster=listed)
    for each in taken.students.values():
        assert each.work["03_logistic"].source in map(answer, each.student.name.split())
    absent = listed.absent(listed.assign(each.student for each in taken.students.values()))
    assert ["Bram" in row.student.name for row, _ in absent] == [True]


def test_ids_are_text_and_absentees_get_the_kind_that_the_class_has(roster):
    listed = roster(CANVAS)
    assert listed.match(Person("417")).student.name == "Okwendo, Bram"
    assert not listed.match(Person("0417"))
    assert not listed.match(Person("100000"))
    assert [key for _, key in listed.absent(listed.assign([Person("00417")]))] == ["417", "1e5"]
    assert [key for _, key in listed.absent(listed.assign([Person("40117")]))] == [
        "40152",
        "40188",
    ]


def test_a_number_or_a_name_alone_never_takes_someone_elses_row(take, roster):
    files = download(downloads.moodle, {MIRA._replace(number="417"): answer(1)})
    assert take(files, roster=roster(PLAIN)).sources() == {"00417": answer(1)}

    namesakes = download(downloads.moodle, {MIRA: answer(1), MIRA._replace(number="9"): answer(2)})
    taken = take(namesakes, roster=roster(WORKSHEET))
    assert taken.sources() == {"m_tolvane@example.edu": answer(1)}
    assert taken.unsettled["9"].suspects == ("m_tolvane@example.edu",)
    assert not roster(PLAIN + "5,Mira Tolvane,\n").match(Person("9", "Mira Tolvane"))
    assert not roster(PLAIN).match(Person("417", lms_id="417"))
    assert not roster(WORKSHEET).match(Person("40188", "Team Heron", lms_id="40188"))
    assert not roster("id,ID number\n1,2\n2,1\n").match(Person("1"))


def test_moodles_worksheet_gives_lasting_ids_times_and_lateness(take, roster):
    files = download(downloads.moodle, {MIRA: answer(), BRAM: answer()})
    taken = take(files, roster=roster(WORKSHEET))
    works = {key: each.work["03_logistic"] for key, each in taken.students.items()}
    assert {key: (work.submitted, work.late) for key, work in works.items()} == {
        "m_tolvane@example.edu": (datetime(2026, 3, 4, 21, 7), False),
        "bram-o@example.edu": (datetime(2026, 3, 5, 0, 3), True),
    }
    assert taken.students["bram-o@example.edu"].student.lms_id == "40152"


def test_another_assignments_worksheet_lends_its_names_but_not_its_times(take, roster):
    files = download(downloads.moodle, {BRAM._replace(number="7"): answer()})
    bram = take(files, roster=roster(WORKSHEET)).students["bram-o@example.edu"]
    assert bram.student.lms_id == "7"
    assert (bram.work["03_logistic"].submitted, bram.work["03_logistic"].late) == (None, None)


@pytest.mark.parametrize(
    "name",
    [
        "Team Heron_40188_assignsubmission_file/logistic.py",  # The group's number, not José's.
        "teamheron_40117_99_logistic.py",
        "team-heron/logistic.py",
    ],
)
def test_a_groups_work_goes_to_each_member(take, roster, name):
    taken = take({name: answer()}, roster=roster(WORKSHEET))
    assert taken.sources().keys() == {"m_tolvane@example.edu", "bram-o@example.edu"}
    assert taken.students["bram-o@example.edu"].group == ("m_tolvane@example.edu",)


@pytest.mark.parametrize(
    "text",
    [
        "Wednesday, 4 March 2026, 1:15 PM",
        "Mar 4, 2026 115 PM",
        "Mittwoch, 4. März 2026, 13:15",
        "mardi 4 mars 2026, 13h15",
        "martes, 4 de marzo de 2026, 1:15 p. m.",
        "4 Mar, 2026 1315",
        "2026-03-04 13:15",
    ],
)
def test_times_in_words(text):
    assert parse_time(text) == datetime(2026, 3, 4, 13, 15)


@pytest.mark.parametrize(
    "text", ["-", "03/04/2026 13:15", "2026-03-04 13:15 CST", "31 Feb 2026 115"]
)
def test_a_doubtful_time_is_no_time(text):
    assert parse_time(text) is None


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(0, 10**7))
def test_any_minute_reads_back(minutes):
    when = datetime(2020, 1, 1) + timedelta(minutes=minutes)
    assert parse_time(f"{when:%b} {when.day}, {when:%Y} {int(f'{when:%I%M}')} {when:%p}") == when
    assert parse_time(f"{when:%A, %d %B %Y, %I:%M %p}") == when
    assert parse_time(f"{when} +0100") == when.replace(tzinfo=UTC) - timedelta(hours=1)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.tuples(st.text("1a", min_size=1), st.text(',;\t"\n\r é')), min_size=1),
    st.sampled_from(",;\t"),
)
def test_any_table_reads_back(tmp_path_factory, rows, separator):
    path = tmp_path_factory.getbasetemp() / "table.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([("id", "name"), *rows])
    assert [tuple(row.cells) for row in read_table(path, ["id", "name"]).rows] == rows


def test_canvass_file_of_groups_and_a_column_of_times(take, roster):
    listed = roster(
        "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\n"
        "Mira Tolvane,40117,00417,mt,ML,Team_1,5,\nBram Okwendo,40152,417,bo,ML,Team_1,5,\n"
    )
    taken = take({"team_1_40117_99_logistic.py": answer()}, roster=listed)
    assert taken.sources().keys() == {"40117", "40152"}
    timed = roster("id,Submitted at\n40117,2026-03-04 17:00\n")
    (mira,) = take(downloads.canvas(MIRA, answer()), roster=timed).students.values()
    assert mira.work["03_logistic"].submitted == datetime(2026, 3, 4, 17)
