from io import BytesIO

from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import load_workbook

from tests.support.school import make_cards, open_lesson, paste, preview, race, ticks_in, use_card

REGISTER = "UPN,Surname,Forename,Medical\n007,Lee,Sam,epilepsy\n008,Lee,Sam,\n009,Wu,Bo,\n"


def chosen(text):
    return SimpleUploadedFile("7B.csv", text.encode())


def labels(school_class):
    return list(school_class.pupils.order_by("pk").values_list("label", flat=True))


def everything_stored():
    rows = [list(model._base_manager.values()) for model in apps.get_models()]
    return repr([rows, [session.get_decoded() for session in Session.objects.all()]])


def test_a_preview_stores_nothing_and_cards_store_only_what_is_ticked(teacher, school_class):
    page = preview(teacher, school_class, file=chosen(REGISTER))
    assert "Make 3 cards" in page and "Sam Lee (2)" in page
    assert "Sam" not in everything_stored()

    make_cards(teacher, school_class, ticks_in(page))

    assert labels(school_class) == ["Sam Lee", "Sam Lee (2)", "Bo Wu"]
    assert "epilepsy" not in everything_stored()
    assert set(school_class.pupils.values_list("student_id", flat=True)) == {""}
    assert "Listed twice?" not in teacher.page(school_class.get_absolute_url())


def test_the_teacher_changes_the_ticks_and_exports_carry_the_student_id(teacher, school_class):
    ticks = ticks_in(preview(teacher, school_class, names=REGISTER)) | {
        "column": 2,
        "row": [1, 3],
        "id_column": 0,
    }
    assert "Make 2 cards" in make_cards(teacher, school_class, ticks | {"look": 1})
    assert labels(school_class) == []

    make_cards(teacher, school_class, ticks)
    assert labels(school_class) == ["Sam", "Bo"]
    sam = use_card(school_class.pupils.get(label="Sam"))
    race(room := open_lesson(school_class, sam), sam)

    book = load_workbook(BytesIO(teacher.http.get(f"/reports/{room.pk}/workbook/").content))
    assert [cell.value for cell in book["Pupils"]["C"]] == ["Student ID", "009", "007"]
    assert '"007","lesson"' in teacher.http.get(f"/reports/{room.pk}/guesses/").text


def test_a_register_pasted_again_adds_its_newcomers_and_any_namesake_who_is_ticked(teacher, school_class):
    paste(teacher, school_class, "Lee, Sam\nBo Wu")
    ticks = ticks_in(preview(teacher, school_class, names=REGISTER))
    assert ticks["row"] == ["2"]

    make_cards(teacher, school_class, ticks | {"row": [2, 3]})

    assert labels(school_class) == ["Lee, Sam", "Bo Wu", "Sam Lee", "Bo Wu (2)"]


def test_a_preview_left_open_in_another_tab_makes_no_twins(teacher, school_class):
    stale = ticks_in(preview(teacher, school_class, names="Ann\nBo"))
    paste(teacher, school_class, "Ann")

    again = make_cards(teacher, school_class, stale)

    assert "has just changed" in again and ticks_in(again)["row"] == ["1"]
    assert labels(school_class) == ["Ann"]


def test_a_refusal_keeps_the_list_and_the_ticks(teacher, school_class, monkeypatch):
    page = preview(teacher, school_class, names="Ann Lee\n" * 700)
    assert "at most 500" in page and page.count("Ann Lee") == 700

    ticks = ticks_in(preview(teacher, school_class, names=f"Ann\n{'x' * 75}\nBo"))
    assert "Row 2: The name has more than 74" in make_cards(teacher, school_class, ticks)
    monkeypatch.setattr("games.classroom.actions.classes.MAX_PUPILS", 1)
    page = make_cards(teacher, school_class, ticks | {"row": [0, 2]})
    assert "at most 1 pupils" in page and ticks_in(page)["row"] == ["0", "2"]

    for table in ("", "[[1]]", "7", "[{}]", "[" * 5000):
        assert "Add pupils" in make_cards(teacher, school_class, ticks | {"table": table})
    assert labels(school_class) == []


def test_a_register_added_again_gives_missing_student_ids_to_all_but_namesakes(teacher, school_class):
    paste(teacher, school_class, REGISTER)
    ticks = ticks_in(preview(teacher, school_class, names=REGISTER)) | {"id_column": 0}
    assert make_cards(teacher, school_class, ticks | {"look": 1}).count("gets this ID") == 1
    assert not school_class.pupils.exclude(student_id="")

    make_cards(teacher, school_class, ticks)

    ids = dict(school_class.pupils.values_list("label", "student_id"))
    assert ids == {"Sam Lee": "", "Sam Lee (2)": "", "Bo Wu": "009"}
