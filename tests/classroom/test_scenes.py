import re
from math import log2

import pytest
from django.utils.html import strip_tags

from corpora.starter.ngrams import save_starter_ngrams
from games.classroom.actions.plans import copy_plan, remove_stage
from games.classroom.actions.scenes import add_scene, move_scene, remove_scene
from games.classroom.scenes.registry import SCENES
from games.scoring.costs import guess_costs
from tests.support.lesson import Lesson
from tests.support.world import TEXT, Visitor, make_passage

DRAWN = ("shannon", "bit", "first-letters", "counting", "compression", "chatbot", "bounds", "cross-entropy")


@pytest.fixture
def lesson():
    return Lesson()


@pytest.fixture(scope="session")
def ngrams(starter):
    save_starter_ngrams(starter.training_text)


def plan(lesson, *items):
    """Each item is a scene's key, or a round's fields."""
    for item in items:
        rounds = lesson.plan.stages.count()
        if isinstance(item, str):
            add_scene(lesson.plan, item, rounds)
        else:
            fields = {"mode": "letters", "length": 12, "passage": make_passage("open")} | item
            lesson.plan.stages.create(number=rounds + 1, **fields)


def guide(lesson):
    return lesson.teacher.page(f"/console/{lesson.room.pk}/guide/")


def button(lesson, name):
    return dict(re.findall(r'data-(\w+)="(.*?)"', re.search(f'id="{name}"(.*?)>', guide(lesson), re.S)[1]))


def press(lesson, name):
    """Twice, which must be the same as once. Gives what the console then says is showing."""
    fields = button(lesson, name)
    for _ in range(2):
        assert lesson.command(fields["command"], **fields).status_code == 204
    showing = re.search(r'id="showing">(.*?)<', guide(lesson))
    return showing[1] if showing else lesson.console["phase"]


def show(lesson, key, after_round):
    lesson.command("show", round=after_round, scene=key)
    response = Visitor().http.get(f"/screen/{lesson.room.screen_key}/scene/")
    assert response.status_code == 200
    return " ".join(strip_tags(response.text).split())


def play(lesson, pupil, letters, misses_at=()):
    pupil.sit_down(lesson.room)
    for at, answer in enumerate(TEXT[:letters]):
        for guess in (*("qz" if at in misses_at else ""), answer):
            pupil.guess(guess)


def places(plan):
    return list(plan.scenes.values_list("key", "after"))


def test_next_walks_the_whole_plan_and_back_retraces_it(lesson):
    plan(lesson, "shannon", {}, "bit", "chatbot", {}, "bounds")
    pupil = lesson.admit()
    assert press(lesson, "next") == "What Shannon did"
    assert pupil.watch(lesson.room)["scene"] == lesson.projector["scene"] == "shannon"
    assert SCENES["shannon"].answers[0] in guide(lesson)
    assert [press(lesson, name) for name in ("back", "next", "next")] == [
        "The lobby",
        "What Shannon did",
        "playing",
    ]
    assert pupil.watch(lesson.room)["scene"] is None
    play(lesson, pupil, 12)
    lesson.command("end-round", round=1)
    walked = [press(lesson, "next") for _ in range(4)]
    assert walked[1:] == ["The podium", "What is a bit?", SCENES["chatbot"].title]
    assert [press(lesson, "back") for _ in range(3)] == walked[2::-1]
    assert (lesson.projector["debrief_step"], lesson.projector["shows_podium"]) == (1, False)
    assert [press(lesson, "next") for _ in range(4)] == [*walked[1:], "playing"]
    lesson.command("end-round", round=2)
    assert [press(lesson, "next") for _ in range(2)] == [SCENES["bounds"].title, "ended"]
    assert lesson.room.rounds.count() == 2 and lesson.projector["scene"] is None


def test_a_late_or_unknown_command_shows_nothing(lesson):
    plan(lesson, "shannon", {})
    late = button(lesson, "next")
    press(lesson, "next"), press(lesson, "next")
    for _ in ("in the round", "after it"):
        lesson.command("show", **late)
        assert lesson.projector["scene"] is None
        lesson.command("end-round", round=1)
    assert lesson.command("show", round=1, scene="nonsense").status_code == 400
    lesson.command("show", round=1, step=10**9)
    assert lesson.projector["debrief_step"] == 0


def test_next_follows_a_plan_edited_in_the_lesson_and_a_host_who_skips(lesson):
    plan(lesson, "shannon", "bit", {}, {}, "chatbot")
    press(lesson, "next")
    remove_scene(lesson.plan, "shannon")
    assert [each["key"] for each in lesson.console["scenes"]] == ["bit", "chatbot"]
    assert press(lesson, "next") == "What is a bit?"
    press(lesson, "next"), lesson.command("end-round", round=1)
    remove_stage(lesson.plan.stages.first())
    lesson.command("show", round=1, scene="bit")
    assert button(lesson, "next")["stage"] == str(lesson.plan.stages.get().pk)
    lesson.command("show", round=1, scene="chatbot")
    assert press(lesson, "next") == "ended"


def test_scenes_keep_their_order_when_moved_copied_or_brought_together(lesson):
    plan(lesson, "shannon", {}, "bit", "chatbot", {}, "bounds")
    add_scene(lesson.plan, "bounds", 99), move_scene(lesson.plan, "chatbot", 1, number=1)
    expected = [("shannon", 0), ("chatbot", 1), ("bit", 1), ("bounds", 2)]
    assert places(lesson.plan) == places(copy_plan(lesson.plan, lesson.plan.teacher, None)) == expected
    remove_stage(lesson.plan.stages.first())
    assert places(lesson.plan) == [("shannon", 0), ("chatbot", 0), ("bit", 0), ("bounds", 1)]


def test_with_no_play_to_draw_on_every_scene_says_that_a_machine_played(lesson, ngrams):
    lesson.start()
    lesson.command("end-round", round=1)
    for key in DRAWN:
        shown = show(lesson, key, 1)
        assert "played by the machine" in shown and not re.search(r"\b[Yy]ou (found|typically|\d)", shown)


def test_scenes_give_the_classs_own_figures_and_no_letter_that_it_did_not_reach(lesson, ngrams):
    pupils = [lesson.admit() for _ in range(3)]
    lesson.start(length=100)
    for pupil, misses_at in zip(pupils, [(4, 10), (4,), ()], strict=True):
        play(lesson, pupil, 24, misses_at)
    lesson.command("end-round", round=1)
    shown = {key: show(lesson, key, 1) for key in DRAWN}
    first, _, third, *_ = guess_costs(27)
    assert f"3 of 3 at once {first:.1f} bits" in shown["bit"]
    assert f"and f 1 of 3 at once {(first + 2 * third) / 3:.1f} bits" in shown["bit"]
    assert "First letters 80% Second letters 100%" in shown["first-letters"]
    assert "23 of these 24 letters" in shown["compression"]
    assert f"{24 * log2(27):.0f} bits With guessing {23 * first + third:.0f} bits" in shown["compression"]
    assert "q(1) 0.96 q(2) 0.00 q(3) 0.04" in shown["bounds"]
    assert f"You {(23 * first + third) / 24:.2f}" in shown["cross-entropy"]
    for text in shown.values():
        assert "From round 1." in text and "carried" not in text.replace(" ", "")


def test_a_vote_is_drawn_from_the_votes(lesson):
    pupils = [lesson.admit() for _ in range(2)]
    lesson.start(format="vote")
    for at, answer in enumerate(TEXT[:12]):
        for pupil in pupils:
            lesson.vote(pupil, at, "z" if at == 4 else answer)
        lesson.command("reveal", position=at)
    lesson.command("end-round", round=1)
    assert re.search("2 of 2 at once .* and f 0 of 2 at once", show(lesson, "bit", 1))
