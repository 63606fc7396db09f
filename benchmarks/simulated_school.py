"""A site with some of everything, all of it simulated, for `benchmarks.pages` to walk."""

from typing import NamedTuple

from django.db import connection

from benchmarks import boards, leagues
from benchmarks.copying import play_all_alike
from games.accounts.models import Player
from games.classroom.actions.classes import add_pupils
from games.classroom.actions.homework import start_or_resume_task
from games.classroom.actions.lessons import open_lesson, start_stage
from games.classroom.actions.plans import create_plan
from games.leagues.actions.closing import close_ended_weeks
from games.leagues.actions.entering import enter_class
from games.models import Plan, PlannedRound, Room, Sentence
from games.rooms.actions.hosting import end_lesson
from games.rooms.actions.rooms import close_room_round
from games.rooms.queries.rooms import current_round
from games.sentences.actions import start_or_resume_sentence
from tests.support.arena import arena_for, store_run
from tests.support.teacher import Teacher, submit
from tests.support.world import Visitor, store_play

PLAYERS, ROUNDS, LEAGUE_CLASSES, PUPILS, LESSONS, FRIENDS = 1_000, 10_000, 10, 30, 13, 10


class Viewer(NamedTuple):
    name: str
    visitor: Visitor
    unlinked: list[str]  # What only scripts fetch, or only a shared link reaches.


def fill(scale: int) -> list[Viewer]:
    boards.fill(0, PLAYERS * scale, ROUNDS * scale)
    player, teacher = _signed_in(Player.objects.earliest("pk")), Teacher("Simulated teacher")
    places = add_pupils(teacher.school_class, [f"Simulated pupil {each}" for each in range(PUPILS * scale)])
    pupils = [_signed_in(place.player) for place in places]

    rounds = [{"format": "teams"}, {}, {}]
    for _ in range(LESSONS):
        planned = [PlannedRound(mode="letters", length=60, **each) for each in rounds]
        plan = create_plan(teacher.player, teacher.school_class, "Simulated lesson", planned)
        end_lesson(ended := _taught(plan, pupils))
    running = _taught(plan, pupils)
    teacher.prepare()
    homework = teacher.set_homework(plan)
    for place in places:
        start_or_resume_task(homework, place.player, 1)
    play_all_alike(homework.rounds.get(number=1))

    league, arena = leagues.fill(LEAGUE_CLASSES * scale), arena_for(teacher.school_class)
    enter_class(league, teacher.school_class)
    close_ended_weeks()
    for number, place in enumerate(places):
        store_run(arena, place, chance=0.1 + 0.5 * number / len(places))

    submit(player, "set-sentence", text="nobody expects the last word", opening="", language="en")
    sentence = Sentence.objects.get()
    for friend in Player.objects.order_by("pk")[1 : 1 + FRIENDS * scale]:
        store_play(start_or_resume_sentence(friend, sentence).pk)
    solo, in_lesson = (
        store_play(player.play()),
        current_round(running.pk).attempts.get(player=places[0].player),
    )
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")

    screen, console = f"/screen/{running.screen_key}/", f"/console/{running.pk}/"
    return [
        Viewer("stranger", Visitor(), [f"/r/{running.code}/", f"/s/{sentence.code}/", "/english/"]),
        Viewer("player", player, [f"/rounds/{solo.pk}/{part}" for part in ("", "at/3/", "model/")]),
        Viewer("pupil", pupils[0], [f"/r/{running.code}/", f"/rounds/{in_lesson.pk}/", "/my-class/"]),
        Viewer(
            "teacher",
            teacher,
            [
                *(f"{console}{part}" for part in ("", "guide/")),
                *(f"{screen}{part}" for part in ("", "joining/", "debrief/")),
                f"/screen/{ended.screen_key}/finale/",
                f"/corridor/{league.screen_key}/",
            ],
        ),
        Viewer("league's owner", _signed_in(league.owner), [league.get_absolute_url()]),
    ]


def _signed_in(player: Player) -> Visitor:
    visitor = Visitor()
    visitor.http.force_login(player, "django.contrib.auth.backends.ModelBackend")
    return visitor


def _taught(plan: Plan, pupils: list[Visitor]) -> Room:
    room = open_lesson(plan, rehearsal=False)
    for pupil in pupils:
        assert pupil.join(room)["type"] == "seated"
    for stage in plan.stages.all():
        start_stage(room, stage)
        play_all_alike(round_ := current_round(room.pk))
        close_room_round(room.pk, round_.number)
    return room
