import re
from datetime import timedelta

import pytest
from django.urls import reverse

from corpora.models import Corpus, Passage
from games.accounts.actions import create_guest
from games.accounts.enrolling import enrol
from games.classroom.actions.lessons import open_lesson, start_stage
from games.classroom.actions.plans import prepare_plan
from games.classroom.queries.plans import listed_plans, ready_plans_for
from games.classroom.ready_plans import READY_LESSONS
from games.models import Exposure, Plan, Round
from tests.support.teacher import ROUND, Teacher, in_days, planned_passages, submit
from tests.support.world import LEAD_IN, TEXT, add_gpt2_play, make_passage


def test_one_click_on_the_teachers_page_makes_a_lesson_and_a_second_starts_it(teacher):
    assert "How a computer guesses" in teacher.page(reverse("teach"))
    plan = teacher.prepare("guessing", with_class=False)

    rounds = plan.stages.values_list("format", "length", "guess_cap")
    assert list(rounds) == [("vote", 30, None), ("race", 60, 5), ("teams", 30, 5)]
    drawn = set(planned_passages(plan))
    assert len(drawn) == 3
    assert set(teacher.player.exposures.values_list("passage", flat=True)) == drawn
    assert set(Passage.objects.exclude(model_requested_at=None).values_list("pk", flat=True)) == drawn
    assert LEAD_IN in teacher.page(reverse("plan", args=[plan.pk]))

    started = teacher.http.post(reverse("start-lesson", args=[plan.pk]))
    assert started.url == reverse("console", args=[plan.rooms.get(kind="lesson").pk])
    assert started.url in teacher.page(reverse("plan", args=[plan.pk]))


@pytest.mark.parametrize(
    ("key", "minutes"), [("guessing", 45), ("bits", 45), ("entropy", 50), ("taster", 15)]
)
def test_a_ready_lesson_fits_its_period(key, minutes):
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
    assert "Select a valid" in submit(teacher, "change-stage", race.pk, **ROUND | {"length": 7}).text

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
    assert "stays with its class" in submit(teacher, "describe-plan", plan.pk, title="New").text
    assert "still on" in submit(teacher, "delete-plan", plan.pk).text


def test_a_passage_withdrawn_after_it_was_drawn_is_not_played(teacher):
    plan = teacher.prepare()
    hidden, ranked = planned_passages(plan)
    Passage.objects.filter(pk=hidden).update(hidden=True)
    Passage.objects.filter(pk=ranked).update(pool="ranked")

    assert LEAD_IN not in teacher.page(reverse("plan", args=[plan.pk]))
    teacher.http.post(reverse("start-lesson", args=[plan.pk]))
    assert not {hidden, ranked, None} & set(planned_passages(plan))


def test_a_copy_keeps_the_passages_only_for_another_class(teacher):
    plan = teacher.prepare()
    for school_class in (teacher.player.classes.create(name="Year 10"), teacher.school_class):
        submit(teacher, "copy-plan", plan.pk, school_class=school_class.pk)

    original, for_another, for_the_same = map(planned_passages, Plan.objects.order_by("pk"))
    assert for_another == original
    assert not set(for_the_same) & set(original)


def test_nobody_else_reads_or_changes_a_plan_or_its_homework(teacher, ada, bob):
    plan, colleague = teacher.prepare(), Teacher("Mr Hart")
    code, stage = teacher.set_homework(plan).code, plan.stages.first()
    submit(ada, "join-homework", code)
    of_plan = ("start-lesson", "rehearse", "describe-plan", "copy-plan", "delete-plan")
    posts = [
        *((name, plan.pk) for name in (*of_plan, "add-stage", "set-homework")),
        *((name, stage.pk) for name in ("change-stage", "swap-passage", "move-stage", "remove-stage")),
        *((name, code) for name in ("move-deadline", "admit-to-homework", "delete-homework")),
        ("swap-homework-passage", code, 1),
    ]
    for visitor in (colleague, ada, bob):
        assert visitor.http.get(reverse("plan", args=[plan.pk])).status_code == 404
        assert LEAD_IN not in visitor.page(reverse("homework", args=[code]))
        for post in posts:
            assert submit(visitor, *post, **ROUND, deadline=in_days(1)).status_code == 404, post
    submit(colleague, "new-plan", plan="own", school_class=teacher.school_class.pk)
    assert Plan.objects.count() == 1


def plan_page(teacher, plan):
    return teacher.page(reverse("plan", args=[plan.pk]))


def own_text(teacher, language, *texts):
    corpus = Corpus.objects.create(slug="own", title="Own", language=language, owner=teacher.player)
    Passage.objects.filter(pk__in=[make_passage("open", text).pk for text in texts]).update(corpus=corpus)
    return corpus


@pytest.mark.parametrize("with_class", [True, False])
def test_pupils_are_said_to_have_seen_a_passage_only_once_one_has(teacher, ada, with_class):
    plan, seen = teacher.prepare("own", with_class), "Some pupils have seen"
    enrol(teacher.school_class, teacher.player)
    room = teacher.set_homework(plan, as_previewed="on")
    submit(ada, "join-homework", room.code, name="Ada")
    assert "is in a homework that you have set" in plan_page(teacher, plan)
    assert seen not in plan_page(teacher, plan) + teacher.page(reverse("set-homework", args=[plan.pk]))

    submit(ada, "play-homework", room.code, 1)
    assert seen in plan_page(teacher, plan)


def test_a_plan_is_not_called_taught_until_a_round_has_started(teacher):
    plan = teacher.prepare()
    room = open_lesson(plan, rehearsal=False)
    assert listed_plans(teacher.player.pk, None).get().taught_at is None
    start_stage(room, plan.stages.first())
    assert listed_plans(teacher.player.pk, None).get().taught_at == room.rounds.get().started_at


def test_a_short_passage_is_called_by_its_own_length(teacher):
    plan, corpus = teacher.prepare("own"), own_text(teacher, "en", TEXT[:35])
    submit(teacher, "change-stage", plan.stages.get().pk, **ROUND | {"length": 60}, corpus=corpus.pk)
    for page in (plan_page(teacher, plan), teacher.page(reverse("set-homework", args=[plan.pk]))):
        assert "Letters · 35 letters" in page and "Letters · 60 letters" not in page


@pytest.mark.parametrize(("language", "has_curve"), [("en", True), ("fr", False)])
def test_a_lesson_on_a_text_in_another_language_has_no_round_in_english(teacher, language, has_curve):
    corpus = own_text(teacher, language, TEXT, TEXT, TEXT)
    assert ready_plans_for(corpus)["entropy"].endswith("without “Shannon’s curve”") != has_curve
    plan = prepare_plan(teacher.player, None, "entropy", corpus)
    assert list(plan.stages.values_list("corpus", flat=True)) == [corpus.pk, *[None] * has_curve, corpus.pk]
    assert plan.scenes.last().after == 2 + has_curve
    assert ("30 trials · from public English texts" in plan_page(teacher, plan)) == has_curve


def test_scenes_are_added_moved_and_removed_among_the_rounds_and_a_copy_keeps_them(teacher):
    plan = teacher.prepare()

    def parts(page):
        return [part["scene"].key if isinstance(part, dict) else "round" for part in page.context["parts"]]

    submit(teacher, "add-scene", plan.pk, key="bit", after=1)
    page, places = submit(teacher, "add-scene", plan.pk, key="exit", after=2), []
    for arrow in "↑↑↑↓↓↓":
        moves = page.context["parts"][parts(page).index("exit")]["moves"]
        ((*_, after, number),) = (move for move in moves if move[0] == arrow)
        for _ in range(2):
            page = submit(teacher, "move-scene", plan.pk, key="exit", after=after, number=number or "")
        places.append(parts(page).index("exit"))
    assert places == [2, 1, 0, 1, 2, 3]
    assert page.context["timetable"][-1].end == READY_LESSONS["taster"].timetable[-1].end + 3 + 4

    submit(teacher, "add-scene", plan.pk, key="exit-answer", after=0)
    submit(teacher, "write-question", plan.pk, text="Mine?", A="Yes", B="No", right="A")
    submit(teacher, "remove-scene", plan.pk, key="bit")
    copy = submit(teacher, "copy-plan", plan.pk)
    assert parts(copy) == ["round", "round", "exit"] and "Mine?" in copy.text


def test_a_refused_form_is_shown_open_with_what_was_typed(teacher):
    plan, corpus = teacher.prepare(), own_text(teacher, "en", TEXT)
    first, second = plan.stages.all()
    submit(teacher, "change-stage", first.pk, **ROUND, corpus=corpus.pk)
    teacher.set_homework(plan)
    typed = ROUND | {"corpus": corpus.pk, "time_limit": 15}
    for post, fields, reason, kept in (
        (("change-stage", second.pk), typed, "no other passage", 'value="15" selected'),
        (("add-stage", plan.pk), typed, "no other passage", 'value="15" selected'),
        (("describe-plan", plan.pk), {"title": "Mine"}, "stays with its class", 'value="Mine"'),
    ):
        opened = re.search(r" open>(.*?)</details>", submit(teacher, *post, **fields).text, re.S)[1]
        assert reason in opened and kept in opened


def test_a_page_that_is_out_of_date_does_no_harm(teacher):
    plan = teacher.prepare("tour")
    first, second, third, fourth = plan.stages.all()
    outcomes = []
    for _ in range(2):
        submit(teacher, "swap-passage", first.pk, unwanted=first.passage_id)
        submit(teacher, "move-stage", third.pk, number=2)
        answer = submit(teacher, "remove-stage", fourth.pk)
        outcomes.append(list(plan.stages.values_list("pk", "passage")))
    assert outcomes[0] == outcomes[1] and planned_passages(plan)[0] != first.passage_id
    assert [pk for pk, _ in outcomes[0]] == [first.pk, third.pk, second.pk]
    assert "That round has been removed" in answer.text
