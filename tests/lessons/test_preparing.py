from datetime import timedelta

import pytest
from django.urls import reverse

from corpora.models import Corpus, Passage
from games.actions.hosting import open_lesson, start_stage
from games.models import Competition, Exposure, Round
from games.ready_plans import READY_LESSONS
from guessgame.accounts.actions import create_guest
from guessgame.accounts.enrolling import enrol
from tests.games.teacher import ROUND, Teacher, in_days, planned_passages, submit
from tests.games.world import LEAD_IN, add_gpt2_play, make_passage


def test_one_click_on_the_teachers_page_makes_a_lesson_and_a_second_starts_it(teacher):
    assert "The 45-minute lesson" in teacher.page(reverse("teach"))
    plan = teacher.prepare("lesson", with_class=False)

    rounds = plan.stages.values_list("format", "length", "guess_cap")
    assert list(rounds) == [("vote", 60, None), ("race", 60, 5), ("teams", 30, 5), ("curve", 30, None)]
    drawn = set(planned_passages(plan))
    assert len(drawn) == 4
    assert set(teacher.player.exposures.values_list("passage", flat=True)) == drawn
    assert set(Passage.objects.exclude(model_requested_at=None).values_list("pk", flat=True)) == drawn
    assert LEAD_IN in teacher.page(reverse("competition", args=[plan.pk]))

    started = teacher.http.post(reverse("start-lesson", args=[plan.pk]))
    assert started.url == reverse("console", args=[plan.rooms.get(kind="lesson").pk])
    assert started.url in teacher.page(reverse("competition", args=[plan.pk]))


@pytest.mark.parametrize(("key", "minutes"), [("lesson", 45), ("taster", 15)])
def test_a_ready_lesson_fits_the_time_in_its_title(key, minutes):
    assert minutes - 5 < READY_LESSONS[key].timetable[-1].end <= minutes


def test_swapping_goes_through_open_passages_and_leaves_those_the_class_has_seen_till_last(teacher, passages):
    for unfit in ({"pool": "ranked"}, {"pool": "daily"}, {"pool": "open", "hidden": True}):
        add_gpt2_play(make_passage(**unfit))
    make_passage("open", text="too short for a round")
    *_, modelled, seen = passages
    add_gpt2_play(modelled)
    add_gpt2_play(seen)
    Exposure.objects.create(player=enrol(teacher.school_class, create_guest()).player, passage=seen)

    plan = teacher.prepare("own")
    shown = planned_passages(plan)
    for _ in range(5):
        submit(teacher, "swap-passage", plan.stages.get().pk)
        shown += planned_passages(plan)
    assert shown[0] == modelled.pk
    assert set(shown) == {passage.pk for passage in passages} - {seen.pk}

    pages = [submit(teacher, "add-stage", plan.pk, **ROUND).text for _ in range(7)]
    assert sorted(planned_passages(plan)) == [passage.pk for passage in passages]
    assert "Some pupils have seen this passage" in pages[-2]
    assert "no other passage that suits round 8" in pages[-1]


def test_rounds_are_added_changed_moved_and_removed(teacher):
    plan = teacher.prepare()
    other = Corpus.objects.create(slug="other", title="Other", language="en", is_public=True)
    elsewhere = make_passage("open", difficulty=3)
    Passage.objects.filter(pk=elsewhere.pk).update(corpus=other)

    submit(teacher, "add-stage", plan.pk, **ROUND | {"mode": "words", "guess_cap": 5, "time_limit": 3})
    vote, race, words = plan.stages.all()
    assert (words.mode, words.guess_cap, words.time_limit) == ("words", None, timedelta(minutes=3))
    timed_bets = {"format": "vote", "mode": "bets", "guess_cap": 3, "time_limit": 2, "length": 100}
    submit(teacher, "change-stage", vote.pk, **ROUND | timed_bets)
    kept = plan.stages.values_list("mode", "guess_cap", "time_limit", "length", "passage")[0]
    assert kept == ("letters", None, None, 100, vote.passage_id)
    submit(teacher, "change-stage", race.pk, **ROUND, corpus=other.pk)
    assert planned_passages(plan)[1] == elsewhere.pk
    assert "Length: Select a valid" in submit(teacher, "change-stage", race.pk, **ROUND | {"length": 7}).text

    submit(teacher, "move-stage", words.pk, number=1)
    submit(teacher, "remove-stage", vote.pk)
    assert list(plan.stages.values_list("number", "pk")) == [(1, words.pk), (2, race.pk)]
    submit(teacher, "remove-stage", race.pk)
    assert "at least one round" in submit(teacher, "remove-stage", words.pk).text


def test_editing_a_plan_leaves_what_was_played_alone(teacher):
    plan = teacher.prepare()
    stage = plan.stages.last()
    start_stage(open_lesson(plan, rehearsal=False), stage)
    rounds = Round.objects.values("passage", "mode", "length", "guess_cap", "format")
    played = rounds.get()

    submit(teacher, "change-stage", stage.pk, **ROUND | {"mode": "bets", "difficulty": 2})
    submit(teacher, "remove-stage", stage.pk)
    for _ in range(6):
        submit(teacher, "add-stage", plan.pk, **ROUND)

    assert rounds.get() == played
    assert played["passage"] not in planned_passages(plan)
    assert "stays with its class" in submit(teacher, "describe-competition", plan.pk, title="New").text
    assert "still on" in submit(teacher, "delete-competition", plan.pk).text


def test_a_passage_withdrawn_after_it_was_drawn_is_not_played(teacher):
    plan = teacher.prepare()
    hidden, ranked = planned_passages(plan)
    Passage.objects.filter(pk=hidden).update(hidden=True)
    Passage.objects.filter(pk=ranked).update(pool="ranked")

    assert LEAD_IN not in teacher.page(reverse("competition", args=[plan.pk]))
    teacher.http.post(reverse("start-lesson", args=[plan.pk]))
    assert not {hidden, ranked, None} & set(planned_passages(plan))


def test_a_copy_keeps_the_passages_only_for_another_class(teacher):
    plan = teacher.prepare()
    for school_class in (teacher.player.classes.create(name="Year 10"), teacher.school_class):
        submit(teacher, "copy-competition", plan.pk, school_class=school_class.pk)

    original, for_another, for_the_same = map(planned_passages, Competition.objects.order_by("pk"))
    assert for_another == original
    assert not set(for_the_same) & set(original)


def test_nobody_else_reads_or_changes_a_plan_or_its_homework(teacher, ada, bob):
    plan, colleague = teacher.prepare(), Teacher("Mr Hart")
    code, stage = teacher.set_homework(plan).code, plan.stages.first()
    submit(ada, "join-homework", code)
    of_plan = ("start-lesson", "rehearse", "describe-competition", "copy-competition", "delete-competition")
    posts = [
        *((name, plan.pk) for name in (*of_plan, "add-stage", "set-homework")),
        *((name, stage.pk) for name in ("change-stage", "swap-passage", "move-stage", "remove-stage")),
        *((name, code) for name in ("move-deadline", "admit-to-homework", "delete-homework")),
        ("swap-homework-passage", code, 1),
    ]
    for visitor in (colleague, ada, bob):
        assert visitor.http.get(reverse("competition", args=[plan.pk])).status_code == 404
        assert LEAD_IN not in visitor.page(reverse("homework", args=[code]))
        for post in posts:
            assert submit(visitor, *post, **ROUND, deadline=in_days(1)).status_code == 404, post
    submit(colleague, "new-competition", plan="own", school_class=teacher.school_class.pk)
    assert Competition.objects.count() == 1
