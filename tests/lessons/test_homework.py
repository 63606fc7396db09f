from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from corpora.models import Passage
from games.actions.hosting import open_lesson, start_stage
from games.models import Attempt, Rating, Room
from games.queries.curve import trial_passages
from guessgame.accounts.actions import create_guest
from tests.games.teacher import in_days, planned_passages, submit
from tests.games.world import TEXT, add_gpt2_play


def begin(pupil, room, number):
    return pupil.start(reverse("play-homework", args=[room.code, number]))


def page(visitor, room):
    return visitor.page(reverse("homework", args=[room.code]))


def set_passages(room):
    return list(room.rounds.order_by("number").values_list("passage", flat=True))


def test_a_pupil_follows_the_link_plays_each_round_and_is_listed_as_done(teacher, ada):
    teacher.school_class.pupils.create(player=create_guest(), label="Lee, Jr <absent>")
    room = teacher.set_homework(teacher.prepare())
    assert list(room.rounds.values_list("format", flat=True)) == ["race", "race"]

    assert "Join the class" in ada.page(f"/r/{room.code}/")
    assert teacher.school_class.pupils.count() == 1
    submit(ada, "join-homework", room.code, name="Zoë")
    assert room.seats.get().pupil.school_class == teacher.school_class
    assert not Attempt.objects.exists()

    attempt = begin(ada, room, 2)
    ada.type_out(TEXT[:5])
    assert "Skip the rest" not in ada.page(f"/rounds/{attempt}/")
    ada.http.post(f"/rounds/{attempt}/skip/")
    assert (begin(ada, room, 2), ada.position) == (attempt, 5)
    assert "5/30" in page(teacher, room)
    ada.finish(TEXT)
    assert "Back to the homework" in ada.page(f"/rounds/{attempt}/")
    begin(ada, room, 1)
    ada.finish(TEXT)

    assert "All done" in page(ada, room)
    assert "✓ Done" in ada.page(reverse("my-class", args=[teacher.school_class.pk]))
    assert "absent" not in page(ada, room)
    listed = page(teacher, room)
    assert all(words in listed for words in ("1 of 2", "Zoë", "Lee, Jr &lt;absent&gt;", "Not started"))
    assert not Attempt.objects.filter(ranked=True).exists()
    assert not Rating.objects.exists()


def test_the_deadline_gives_a_result_mid_round_and_extending_it_opens_the_rest(teacher, ada, bob):
    room = teacher.set_homework(teacher.prepare())
    submit(ada, "join-homework", room.code)
    attempt = begin(ada, room, 1)
    ada.type_out(TEXT[:4])
    room.rounds.update(deadline=timezone.now() - timedelta(seconds=1))

    assert ada.guess(TEXT[4])["type"] == "error"
    result = ada.page(f"/rounds/{attempt}/")
    assert "The deadline passed before you finished" in result
    assert "bits a letter" in result
    assert "has passed" in submit(ada, "play-homework", room.code, 2).text
    assert "has passed" in submit(bob, "join-homework", room.code).text
    assert "has passed" in submit(teacher, "move-deadline", room.code, deadline=in_days(-1)).text

    submit(teacher, "move-deadline", room.code, deadline=in_days(1))
    assert "4 of 30 letters by the deadline" in page(ada, room)
    begin(ada, room, 2)
    ada.finish(TEXT)
    submit(bob, "join-homework", room.code)
    begin(bob, room, 1)
    assert bob.guess(TEXT[0])["right"]


def test_homework_takes_the_previewed_passages_unless_they_have_been_played(teacher, ada):
    plan = teacher.prepare()
    played, unplayed = planned_passages(plan)
    lesson = open_lesson(plan, rehearsal=False)
    ada.join(lesson)
    start_stage(lesson, plan.stages.first())

    first, second = set_passages(teacher.set_homework(plan, as_previewed="on"))
    assert (first != played, second) == (True, unplayed)
    again = set_passages(teacher.set_homework(plan, deadline=in_days(8)))
    assert len({played, first, second, *again}) == 5


def test_a_set_passage_can_be_swapped_until_someone_begins_it(teacher, ada):
    room = teacher.set_homework(teacher.prepare("own", with_class=False))
    first = set_passages(room)
    submit(teacher, "swap-homework-passage", room.code, 1)
    second = set_passages(room)
    submit(ada, "join-homework", room.code)
    begin(ada, room, 1)

    assert "Someone has begun" in submit(teacher, "swap-homework-passage", room.code, 1).text
    assert first != second == set_passages(room)


def test_a_deadline_is_read_in_the_sites_time_zone_and_set_once(teacher, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    plan, day = teacher.prepare("own"), in_days(3)[:10]
    for typed in (in_days(-1), in_days(400), "soon"):
        assert 'role="alert"' in submit(teacher, "set-homework", plan.pk, deadline=typed).text
    for _ in range(2):
        teacher.set_homework(plan, deadline=f"{day}T20:00")

    assert Room.objects.get().rounds.get().deadline.isoformat() == f"{day}T11:00:00+00:00"


def test_newcomers_can_be_kept_out(teacher, ada, bob):
    plan = teacher.prepare("own")
    submit(ada, "join-homework", teacher.set_homework(plan).code)
    room = teacher.set_homework(plan, deadline=in_days(9))
    submit(teacher, "admit-to-homework", room.code)

    assert "closed to newcomers" in submit(bob, "join-homework", room.code).text
    assert teacher.school_class.pupils.count() == 1
    begin(ada, room, 1)
    assert ada.guess(TEXT[0])["right"]


def test_homework_cannot_be_watched_or_run_as_a_live_room(teacher, ada):
    room = teacher.set_homework(teacher.prepare())
    submit(ada, "join-homework", room.code)

    assert ada.watch(room)["code"] == "not_found"
    assert ada.http.get(f"/r/{room.code}/table/").status_code == 404
    teacher.command(room, "end")
    assert not room.rounds.exclude(closed_at=None).exists()


def test_the_name_given_for_homework_stays_with_the_teacher_and_from_the_class(teacher, ada):
    plan = teacher.prepare("own")
    submit(ada, "join-homework", teacher.set_homework(plan).code, name="Ann Lee")
    assert "Ann Lee" not in ada.page("/my-class/")
    ada.join(open_lesson(plan, rehearsal=False))
    assert "Ann Lee" in teacher.page(reverse("class-report", args=[teacher.school_class.pk]))


def test_nothing_played_alone_or_with_friends_shows_a_planned_or_set_passage(teacher, passages, ada):
    plan = teacher.prepare()
    reserved = {*planned_passages(plan), *set_passages(teacher.set_homework(plan))}
    for passage in Passage.objects.filter(pk__in=reserved):
        add_gpt2_play(passage)
    ada.play(), ada.start("/texts/tests/play/"), ada.command(ada.open_room(), "start")
    played = set(Attempt.objects.values_list("round__passage", flat=True))
    assert len(played) == 3 and not played & reserved
    assert not set(trial_passages().values_list("pk", flat=True)) & reserved
