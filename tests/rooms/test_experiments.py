"""Shannon's curve and Be the codec, in which players get different questions."""

import csv
from collections import Counter
from io import StringIO

import pytest

from corpora.machines.ngram import NgramPredictor
from corpora.models import Corpus, Passage
from corpora.text.languages import ENGLISH
from games.boards.queries.progress import progress_of
from games.classroom.exports.guesses_csv import guesses_csv
from games.classroom.queries.classes import class_standings
from games.classroom.queries.reports import room_report
from games.models import Attempt
from games.rooms.actions.rehearsing import advance_simulated_pupils
from games.rooms.queries.curve import class_curve, own_curve
from games.rooms.queries.overall import overall_standings
from games.rooms.queries.room_view import view_of
from games.rooms.queries.rooms import current_round
from games.rules.registry import DEFAULT_MODE
from tests.support.lesson import Lesson
from tests.support.world import TEXT, TRAINING, make_passage

OTHER_TEXT = "nobody in the whole village could remember a worse night or a quieter morning " * 2


@pytest.fixture(autouse=True)
def second_passage(committed_database):
    return make_passage("open", OTHER_TEXT)


def script_of(visitor):
    return Attempt.objects.get(pk=visitor.attempt).script


def debrief(lesson):
    return lesson.teacher.page(f"/screen/{lesson.room.screen_key}/debrief/")


def test_trials_played_alone_add_up_over_visits_and_count_nowhere_else(ada):
    first = ada.start("/lab/curve/")
    script = script_of(ada)
    assert Counter(len(before) + 1 for before, _ in script["cues"]) == {1: 5, 3: 5, 10: 5, 100: 5}
    ada.type_out(script["answers"][:4], miss_every=1)
    assert ada.start("/lab/curve/") == first
    assert ada.resume()["cue"]["before"] == script["cues"][4][0]
    assert ada.play() != first

    ada.resume(first), ada.type_out(script["answers"][4:])
    assert ada.http.get(f"/rounds/{first}/").url == "/lab/curve/"
    assert ada.start("/lab/curve/") != first
    ada.type_out(script_of(ada)["answers"][:4])

    # At each N, one second guess, which is worth two bits, and five first guesses.
    assert [point.lower for point in own_curve(ada.player_id).points] == pytest.approx([2 / 6] * 4)
    assert "24 trials so far" in ada.page("/lab/curve/")
    assert progress_of(ada.player_id, DEFAULT_MODE) is None
    assert not Attempt.objects.get(pk=first).ranked
    assert ada.http.get(f"/c/{Attempt.objects.get(pk=first).challenge_code}/").status_code == 404


def test_trials_come_only_from_open_public_text_that_the_lesson_has_not_planned():
    secret = "zzzz " * 30
    make_passage("ranked", secret), make_passage("daily", secret), make_passage("open", secret, hidden=True)
    private = Corpus.objects.create(slug="own", language="en")
    Passage.objects.filter(pk=make_passage("open", secret).pk).update(corpus=private)
    lesson = Lesson()
    pupil = lesson.admit()
    lesson.start(pupil, format="curve", length=60, passage=make_passage("open", secret))
    assert "z" not in str(script_of(pupil))


def test_a_class_draws_one_curve_from_different_places_and_nobody_is_ranked():
    lesson = Lesson()
    ada, bob = lesson.admit(), lesson.admit()
    lesson.start(ada, bob, format="curve", length=8)
    late = lesson.admit()
    late.sit_down(lesson.room)
    assert script_of(ada) != script_of(bob) != script_of(late)
    ada.type_out(script_of(ada)["answers"]), bob.type_out(script_of(bob)["answers"][:4], miss_every=1)
    lesson.command("end-round", round=1)

    assert [point.trials for point in class_curve(current_round(lesson.room.pk)).points] == [3] * 4
    assert "1.3</span> guesses" in debrief(lesson)
    assert {row.place for row in view_of(lesson.room.pk).standings} == {None}
    assert not overall_standings(lesson.room.pk)
    assert not class_standings(lesson.plan.school_class_id)
    report = room_report(lesson.room)
    results = report.rounds[0].results.values()
    assert {(each.completion, each.score, each.place) for each in results} == {
        (1, None, None),
        (0.5, None, None),
    }
    rows = list(csv.DictReader(StringIO(b"".join(guesses_csv([report])).decode("utf-8-sig"))))
    assert Counter(row["right"] for row in rows) == {"1": 12, "0": 4}


def test_each_half_restores_the_reduced_text_of_the_others_favourite_guesses():
    lesson = Lesson()
    pupils = [lesson.admit() for _ in range(6)]
    lesson.start(*pupils, format="codec", mode="betty", length=9)
    zeros, one = pupils[::2], pupils[1]
    assert (script_of(zeros[0])["answers"], script_of(one)["answers"]) == ("and found", "nobody in")
    assert one.watch(lesson.room)["you"]["team"] == "Ones"
    lesson.admit().sit_down(lesson.room)  # A Zero who does nothing.
    for pupil, guesses in zip(zeros, ["xnd xoun", "xnx xoun", "axd foun"], strict=True):
        for value in guesses:
            pupil.guess(value)
    lesson.command("end-round", round=1)
    assert 'The Zeros send <span class="figure-big">3</span> of 9' in debrief(lesson)

    lesson.command("start", stage=lesson.plan.stages.get().pk)
    one.resume(view_attempt(lesson, one))
    assert one.resume()["cue"] == {"before": "a", "after": "--f---d"}
    for value in "nd oxn":
        one.guess(value)
    # The Ones played nothing, so sent every letter.
    assert zeros[0].resume(view_attempt(lesson, zeros[0]))["closed"]
    lesson.command("end-round", round=2)
    assert 'The Ones restored <span class="figure-big">5</span> of 6' in debrief(lesson)
    assert [each.finishers for each in room_report(lesson.room).rounds] == [0, 1 + len(zeros)]


def view_attempt(lesson, pupil):
    return current_round(lesson.room.pk).attempts.get(seat=pupil.seat).pk


@pytest.mark.parametrize(
    ("stage", "steps"), [({"format": "curve"}, 1), ({"format": "codec", "mode": "betty"}, 2)]
)
def test_simulated_pupils_play_to_the_end(stage, steps, monkeypatch):
    monkeypatch.setattr(
        "games.rooms.actions.rehearsing.starter_ngram",
        lambda order: NgramPredictor(TRAINING + TEXT, order, ENGLISH),
    )
    lesson = Lesson(rehearsal=True)
    lesson.room.seats.exclude(pk__in=lesson.room.seats.all()[:4]).delete()
    lesson.start(length=4, **stage)
    for number in range(1, steps + 1):
        lesson.command("start", stage=lesson.plan.stages.get().pk)
        for _ in range(300):
            if (view := view_of(lesson.room.pk)).is_due_to_close:
                break
            advance_simulated_pupils(view)
        assert view.round.number == number
        assert all(row.closed for row in view.standings)
        lesson.command("end-round", round=number)
