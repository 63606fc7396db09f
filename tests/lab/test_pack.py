import csv
import re
from io import StringIO
from math import log2

import pytest

from corpora.text.languages import ENGLISH
from games.lab.maths.worksheet import Worksheet, rounded
from games.lab.pack import pack_of
from games.models import Attempt, Guess, Round, Seat
from games.rules.game import Game
from games.rules.moves import Kind, Move
from games.rules.registry import MODES
from games.scoring.estimate import shannon_bounds
from tests.classroom.conftest import committed_database, quick_hashing, school_class, teacher  # noqa: F401
from tests.support.school import begin, open_lesson, paste, race, use_card
from tests.support.teacher import Teacher
from tests.support.world import TEXT, forget_puzzles, store_play


@pytest.fixture
def lesson(teacher, school_class):  # noqa: F811
    pupils = [use_card(pupil) for pupil in paste(teacher, school_class, "Annabel\nBoris\nCyrus")]
    room = open_lesson(school_class, *pupils)
    return teacher, room, race(room, *pupils), pupils


def rows(response):
    return list(csv.DictReader(StringIO(response.getvalue().decode("utf-8-sig"))))


def test_the_key_has_the_classes_own_figures_and_the_worksheet_has_none_of_them(lesson):
    owner, room, round_, _ = lesson
    sheet = pack_of(round_).sheet
    # The three pupils missed never, at every third symbol, and at every symbol.
    assert [(row.guess_number, row.count) for row in sheet.histogram] == [(1, 50), (2, 40)]
    assert float(sheet.upper_bound) == pytest.approx(5 / 9 * log2(9 / 5) + 4 / 9 * log2(9 / 4), abs=0.007)
    scores = sorted(Attempt.objects.values_list("score", flat=True))
    assert float(sheet.class_score) == pytest.approx(sum(scores) / 3, abs=0.01)
    assert float(sheet.strip_score) == pytest.approx(scores[1], abs=0.01)
    assert "".join(reduced for *_, reduced in sheet.marked_strip).startswith("a-- --u-- ")
    assert [spot.percent for spot in sheet.spots[:3]] == [33, 67, 67]

    worksheet, key = owner.page(f"/reports/{room.pk}/lab-pack/").split('id="key"')
    for answer in (sheet.upper_bound, sheet.class_score, sheet.strip_bits):
        assert f">{rounded(answer, 2)}<" in key and f">{rounded(answer, 2)}<" not in worksheet
    in_german = owner.http.get(f"/reports/{room.pk}/lab-pack/", headers={"Accept-Language": "de"}).text
    assert f">{sheet.upper_bound}<".replace(".", ",") in in_german


@pytest.mark.parametrize("mode", ["letters", "betty"])
def test_the_bound_stays_true_with_symbols_given_up_and_the_twin_restores_the_riddle(mode):
    game = Game(MODES[mode], ENGLISH, tuple(MODES[mode].questions(TEXT[:60], [])), guess_cap=5)
    plays = []
    for order in ("eta oin", "h tdaes"):
        state = game.replay([Move(Kind.GIVE_UP)])
        while not game.is_finished(state):
            state = game.play(state, Move(Kind.GUESS, order[len(state.misses)]))
        plays.append(state.turns)
    sheet = Worksheet(game, plays, [TEXT[60:].partition(" ")[2]])
    exact = shannon_bounds(game.tally([*plays[0], *plays[1]]).histogram).upper_plug_in
    assert exact <= sheet.upper_bound <= exact + 0.25

    restored = ""
    for reduced, _ in sheet.riddle:
        restored += sheet.twin.get(restored[-1], " ") if reduced == "-" else reduced
    assert restored in TEXT[60:] and ("-" in dict(sheet.riddle))


def test_the_pack_names_nobody_and_leaves_out_a_round_in_play(lesson):
    owner, room, _, pupils = lesson
    store_play(begin(room).attempts.first().pk)
    addresses = [f"/reports/{room.pk}/lab-pack/", f"/classes/{room.plan.school_class_id}/lab-pack/"]
    names = ["Annabel", "Boris", "Cyrus", *Seat.objects.values_list("name", flat=True)]
    for address in addresses:
        data = rows(owner.http.get(f"{address}data/"))
        assert len(data) == 90 and {row["player"] for row in data} == {"1", "2", "3"}
        assert not re.search("|".join(names), str(data) + owner.page(address))
        in_play = room.rounds.get(number=2).pk
        assert owner.http.get(address, {"round": in_play}).status_code == 404
    colleague = Teacher("Mr Other")
    for outsider in (colleague, pupils[0]):
        assert {outsider.http.get(a + end).status_code for a in addresses for end in ("", "data/")} == {404}


def test_wrong_words_stay_out_of_the_data_and_make_no_worksheet(lesson):
    owner, room, *_ = lesson
    Round.objects.update(mode="words", length=5)
    forget_puzzles()
    Guess.objects.filter(seq__gt=2).delete()
    Guess.objects.filter(seq=1).update(value="annabel")
    Guess.objects.filter(seq=2).update(value="and", position=0)
    data = rows(owner.http.get(f"/reports/{room.pk}/lab-pack/data/"))
    assert [(row["answer"], row["first_guess"], row["wrong_guesses"]) for row in data] == [
        ("and", "", "1")
    ] * 3
    assert "A worksheet is made from" in owner.page(f"/reports/{room.pk}/lab-pack/")
