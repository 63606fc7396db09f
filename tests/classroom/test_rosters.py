from datetime import date
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from corpora.errors import Refusal
from games.accounts.rosters import Entry, already_listed, tidy_label
from games.classroom.registers.preview import Preview
from games.classroom.registers.reading import read_file, read_pasted

REGISTERS = Path(__file__).parents[1] / "data" / "registers"
THREE = "Ada Quill|Bo Marsh|Cy Oakes"
SURNAME_FIRST = "Quill, Ada|Marsh, Bo|Oakes, Cy"
IN_FILE = {
    "canvas-from-excel": SURNAME_FIRST,
    "canvas-gradebook": SURNAME_FIRST,
    "german-name-vorname": "Ada Feder|Bodo Feder|Cleo Eiche",
    "moodle-participants": "Ada Quill|Bo Marsh|Mary Jo Oakes",
    "nom-prenom": "Ada PLUME|Léo MARAIS|Zoé CHÊNE",
}
TWO = "Ann Lee|Bo Wu"
LAYOUTS = {
    "SIMS": ("Surname Forename,Reg,SEN Status\nLee Ann,7B,K\nWu Bo,7B,", "Lee Ann|Wu Bo"),
    "SIMS, legal and preferred": (
        "Legal Forename,Preferred Forename,Legal Surname,UPN\nAnnabel,Ann,Lee,A1\nBoris,Bo,Wu,A2",
        TWO,
    ),
    "a preferred name for some": ("First name,Preferred name,Last name\nAnn,,Lee\nBo,Bobo,Wu", TWO),
    "Arbor": ("Arbor Student ID,Student,Reg. Form,Pupil Premium\n1,Ann Lee,7B,Yes\n2,Bo Wu,7B,No", TWO),
    "PowerSchool": ('Student_Number,LastFirst,Grade_Level\n1,"Lee, Ann",7\n2,"Wu, Bo",7', "Lee, Ann|Wu, Bo"),
    "OneRoster": (
        "sourcedId,role,givenName,familyName\n1,student,Ann,Lee\n2,student,Bo,Wu\n3,teacher,Di,Fox",
        TWO,
    ),
    "Google Classroom": (
        "Last Name,First Name,Email Address,Essay\nDate,,,1 May\nPoints,,,100\nClass average,,,80\n"
        "Lee,Ann,a@example.org,90\nWu,Bo,b@example.org,70",
        TWO,
    ),
    "Untis": ("name\tlongName\tforeName\tklasse.name\nLeeAnn\tLee\tAnn\t7b\nWuBo\tWu\tBo\t7b", TWO),
    "Pronote": (
        "Élève;Né(e) le;Sexe;Projet d'accompagnement\nLEE Ann;01/02/2014;F;PAP\nWU Bo;;G;",
        "LEE Ann|WU Bo",
    ),
    "Spanish": (
        "Nº;Primer apellido;Segundo apellido;Nombre;Nombre del padre\n1;Gil;Paz;Ana;Luis\n2;Sanz;;Leo;Juan",
        "Ana Gil Paz|Leo Sanz",
    ),
    "Séneca": ('Alumno/a,Unidad\n"Gil Paz, Ana",1ºA\n"Sanz, Leo",1ºA', "Gil Paz, Ana|Sanz, Leo"),
    "Russian": (
        "Список 7Б класса\n№;Фамилия;Имя;Отчество\n1;Ким;Аня;Ильинична\n2;Лис;Пётр;Ильич\nВсего: 2",
        "Аня Ким|Пётр Лис",
    ),
    "Russian, whole": (
        "№ п/п\tФ.И.О. ученика\tГруппа здоровья\n1\tКим Аня\tII\n2\tЛис Пётр\tI",
        "Ким Аня|Лис Пётр",
    ),
    "Chinese": ("学号,姓名,性别\n1,李明,男\n2,王芳,女", "李明|王芳"),
    "an unknown language": ("Jina,Ukoo,Barua\nAnn,Lee,a@example.org\nBo,Wu,b@example.org", TWO),
    "parents": ("Parent first name,Parent last name,Child's name\nDi,Lee,Ann Lee\nEd,Wu,Bo Wu", TWO),
    "a whole name and a part": ("Name,Surname\nAnn Lee,Lee\nBo Wu,Wu", TWO),
    "two pages": ("Name,Form\nAnn Lee,7B\nPage 1 of 2\nName,Form\nBo Wu,7B\nTotal,2", TWO),
    "a meeting's log": (
        "Name\tRole\nAnn Lee\tAttendee\nDi Fox\tOrganizer\nBo Wu (Guest)\tAttendee\n"
        "3. In-Meeting Activities\nName\tJoin Time\nAnn Lee\t9:00",
        TWO,
    ),
    "a note of two lines": ('Name,Notes\nAnn Lee,"asthma,\nand hay fever"\nBo Wu,', TWO),
    "notes and no headings": ("Ann Lee\tNut allergy\nBo Wu\tAsthma", TWO),
    "codes and no headings": ("1\tAnn\tLee\tF\tK\n2\tBo\tWu\tM\tE", TWO),
    "logins and no headings": ("alee,Ann,Lee\nbwu,Bo,Wu", TWO),
    "typed notes": ("Ann Lee, nut allergy\nBo Wu, 7B", TWO),
    "a title and no headings": ("Autumn term\nAnn\tLee\nBo\tWu", TWO),
    "a surname like a heading": ("Ann\tLee\nEd\tLast\nBo\tWu", "Ann Lee|Ed Last|Bo Wu"),
    "a role first": ("Student\tAnn\tLee\nStudent\tBo\tWu\nTeacher\tDi\tFox", TWO),
    "a title": ("Class 7B\nAnn Lee\nBo Wu", TWO),
    "untidy": ("\ufeffZoë\r\n\r\n 李 \nLee, Jr\n\t\nO’Neil\xa0 Pat\n", "Zoë|李|Lee, Jr|O’Neil Pat"),
    "namesakes": ("Sam\nsam\nSa\u200bm\nSam (2)", "Sam|sam (2)|Sam (3)|Sam (2) (2)"),
    "surnames that are words": ("Jo Page\nAl Child\nEd Class", "Jo Page|Al Child|Ed Class"),
    "quoted": ('"Lee, Jr",Ann\n"Wu",Bo', "Lee, Jr Ann|Wu Bo"),
    "a stray quote": ('"Bo" Wu\n"Ann Lee\nCy', '"Bo" Wu|"Ann Lee|Cy'),
    "surname first": ("Name\nLee, Ann\nWu, Bo", "Lee, Ann|Wu, Bo"),
    "commas along a line": ("Ann, Bo Lee, Jr, Cy", "Ann|Bo Lee, Jr|Cy"),
    "semicolons along a line": ("Lee, Ann; Khan, Bilal; Ray, Cy", "Lee, Ann|Khan, Bilal|Ray, Cy"),
    "recipients": ("Ann <a@school.example>; Bo <b@school.example>", "Ann|Bo"),
    "one with an address": ("Ann Lee,ann@example.org", "Ann Lee"),
    "one, surname first": ("Lee, Ann", "Lee, Ann"),
    "a marked list": ("1. Ann\n2) Bo\n- Cy\n-Di\n=1+1", "Ann|Bo|Cy|-Di|=1+1"),
    "numbers": ("101\n102", "101|102"),
}


@pytest.fixture
def committed_database():
    """Not needed here."""


def labels(register):
    return "|".join(card.label for card in Preview.guessed(register.table, []).cards.values())


def workbook(**sheets):
    book, output = Workbook(), BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(output)
    return output.getvalue()


def zipped(name, content):
    output = BytesIO()
    with ZipFile(output, "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return output.getvalue()


@pytest.mark.parametrize("path", sorted(REGISTERS.iterdir()), ids=lambda path: path.stem)
def test_a_register_gives_names_and_nothing_else_chosen_or_pasted(path):
    expected = IN_FILE.get(path.stem.removeprefix("roster-"), THREE)
    text = path.read_text("utf-8-sig")
    assert labels(read_file(path.read_bytes())) == expected
    assert labels(read_file(text.encode("utf-16"))) == expected
    assert labels(read_pasted(text)) == expected


@pytest.mark.parametrize("layout", LAYOUTS)
def test_other_systems_and_ways_of_typing(layout):
    pasted, expected = LAYOUTS[layout]
    assert labels(read_pasted(pasted)) == expected


def test_a_workbook_is_read_from_the_sheet_with_the_names():
    pupils = [
        ["ID", "Surname", "Forename", "DOB"],
        [1001.0, "Lee", "Ann", date(2014, 2, 1)],
        [],
        [7, "Wu", "Bo"],
    ]
    register = read_file(workbook(Cover=[["Autumn"], ["Confidential"]], Pupils=pupils))
    assert (labels(register), register.sheet) == (TWO, "Pupils")
    assert register.table[1] == ["1001", "Lee", "Ann", "2014-02-01"]


def test_the_limit_counts_pupils_and_not_the_lines_of_their_notes():
    table = read_pasted("Name,Address\n" + 'Ann Lee,"1 Oak Road\nElmton\nShire"\n' * 500).table
    assert len(Preview.guessed(table, []).cards) == 500


REFUSED = {
    "no names": [b" \n", b"a@school.example", workbook(Empty=[])],
    "at most 500": [b"Al\n" * 601, b"Al, " * 5000, workbook(Long=[["Al"]] * 601)],
    "only headings": [b"Student,ID,Section", b"Nom;Pr\xc3\xa9nom"],
    "1 MB": [b"x" * (1024 * 1024 + 1)],
    "too large": [zipped("xl/sharedStrings.xml", bytes(9 * 1024 * 1024))],
    "CSV or XLSX": [b"\xd0\xcf\x11\xe0 old", b"%PDF-1.7", b"PK\x03\x04 cut", zipped("content.xml", "<a/>")],
}


@pytest.mark.parametrize("reason", REFUSED)
def test_what_cannot_be_used_is_refused_with_the_reason(reason):
    for data in REFUSED[reason]:
        with pytest.raises(Refusal, match=reason):
            labels(read_file(data))


def test_each_member_of_the_class_accounts_for_one_row():
    members = [Entry("Lee, Zoë"), Entry("Sam Wu", "7"), Entry("Al Fox", "8")]
    rows = [Entry("Zoe Lee"), Entry("Zoe Lee"), Entry("Sam Wu", "9"), Entry("Alex Fox", "8"), Entry("Al Fox")]
    assert already_listed(rows, members) == {0, 3}


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*'\t\n\n,;|" \0@.1', "Ann", "Lee", "Name", "Student", "Vorname", "a@b.c"])))
def test_anything_pasted_is_refused_or_gives_distinct_tidy_labels(pieces):
    try:
        preview = Preview.guessed(read_pasted("".join(pieces)).table, [])
    except Refusal:
        return
    made = [line.label for line in preview.lines if line.label]
    assert made == [tidy_label(label) for label in made] and len(set(made)) == len(made)
    assert made or preview.problem
