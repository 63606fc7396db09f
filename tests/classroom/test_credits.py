"""A played passage is credited, and an original labelled, wherever it is shown."""

import csv
from io import BytesIO, StringIO

import pytest
from openpyxl import load_workbook

from corpora.models import Corpus
from corpora.moderation import describe_as_owner
from games.people.personal_data import personal_data
from games.rooms.actions.rooms import close_room_round, start_round
from games.rules.registry import DEFAULT_MODE
from tests.support.school import open_lesson
from tests.support.shelves import from_library, original
from tests.support.world import Visitor, make_passage, play_quickly, store_play


@pytest.mark.parametrize("is_original", [True, False])
def test_every_page_credits_the_passage(teacher, school_class, is_original):
    passage = original() if is_original else from_library(author="A. Writer", licence="CC BY 4.0")
    credit = ("The Boat", passage.author, "The attic", "Public domain" if is_original else "CC BY 4.0")
    plan = teacher.prepare("own")
    preview = teacher.page(f"/plans/{plan.pk}/")
    plan.delete()
    pupil = Visitor()
    room = open_lesson(school_class, pupil)
    start_round(room, DEFAULT_MODE, 60, passage=passage)
    pupil.sit_down(room)
    assert pupil.heard[-1]["model_written"] is is_original
    assert "The Boat" not in f"{pupil.heard} {pupil.page(f'/r/{room.code}/')}"
    attempt = store_play(pupil.attempt)
    close_room_round(room.pk, 1)

    report = f"/reports/{room.pk}/"
    result = pupil.page(f"/rounds/{attempt.pk}/")
    pages = [preview, result, teacher.page(f"{report}lab-pack/")]
    for page in (*pages, str(personal_data(attempt.player))):
        assert [part for part in credit if part not in page] == []
    assert ("The Boat</cite> (model-written)" in teacher.page(report)) is is_original
    assert ("Model-written · whole passage" in result) is is_original
    rounds = load_workbook(BytesIO(teacher.http.get(f"{report}workbook/").content))["Rounds"]
    assert ("The Boat (model-written)" if is_original else "The Boat") in list(rounds.values)[1]
    guesses = csv.DictReader(StringIO(teacher.http.get(f"{report}guesses/").getvalue().decode("utf-8-sig")))
    assert {row["model_written"] for row in guesses} == {str(int(is_original))}


def test_a_stranger_never_sees_a_source_that_was_not_published():
    corpus, stranger = make_passage().corpus, Visitor()
    Corpus.objects.update(source="A library book")
    attempt = play_quickly(stranger)
    Corpus.objects.update(is_public=False, was_public=True)
    describe_as_owner(corpus, dict.fromkeys(Corpus.DETAILS, "Unapproved"))
    page = stranger.page(f"/rounds/{attempt.pk}/")
    assert "A library book" in page and "Unapproved" not in page
