import csv
from io import StringIO

import pytest

from games.accounts.enrolling import merge_pupils
from games.accounts.models import Pupil
from games.classroom.actions.classes import add_pupils
from games.models import Plan
from tests.support.school import begin, open_lesson, race, use_card
from tests.support.world import TEXT


def rows_of(teacher, school_class, query=""):
    content = teacher.http.get(f"/classes/{school_class.pk}/gradebook/{query}").content
    return list(csv.reader(StringIO(content.decode("utf-8" if query else "utf-8-sig"), newline="")))


@pytest.fixture
def term(school_class):
    """Ann does the first lesson on her second card. Bo does a sixth of the next. Fi joins after the first."""
    add_pupils(school_class, ["=Ann", "Annie", "Bo", "Cy", "Di", "Ed"], ["00123", "", "@b", "", "7", "7"])
    ann, annie, bo, *_ = school_class.pupils.order_by("pk")
    second_card, bos_device = use_card(annie), use_card(bo)
    race(open_lesson(school_class, second_card), second_card)
    merge_pupils(ann, annie)
    add_pupils(school_class, ["Fi"], ["9"])
    room = open_lesson(school_class, bos_device)
    begin(room)
    bos_device.sit_down(room)
    bos_device.type_out(TEXT[:5])
    Plan.objects.update(title="=Entropy")


@pytest.mark.usefixtures("term")
def test_each_pupil_with_an_id_of_their_own_has_a_row_of_completion(teacher, school_class):
    headings, *rows = rows_of(teacher, school_class)
    assert headings[:2] == ["Student ID", "Name"] and len(set(headings)) == 4
    assert all(heading.startswith("'=Entropy, lesson") for heading in headings[2:])
    assert rows == [["00123", "'=Ann", "100", "0"], ["'@b", "Bo", "0", "17"], ["9", "Fi", "-", "0"]]

    page = teacher.page(f"/classes/{school_class.pk}/report/")
    assert "17%" in page and "3 pupils are left out" in page
    linked = [each.label for each in Pupil.objects.order_by("pk") if f"/pupils/{each.pk}/" in page]
    assert linked == ["Cy", "Di", "Ed"]

    for_canvas, possible, *rows = rows_of(teacher, school_class, "?layout=canvas")
    assert for_canvas == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *headings[2:]]
    assert possible == ["Points Possible", "", "", "", "", "100", "100"]
    assert rows[::2] == [["'=Ann", "", "00123", "", "", "100", "0"], ["Fi", "", "9", "", "", "", "0"]]
