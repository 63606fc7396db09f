import re

from django.utils import timezone

from games.accounts.models import Player, Pupil
from games.boards.queries.dailies import daily_board
from games.boards.queries.leaderboards import Board
from games.classroom.queries.classes import class_standings
from games.models import Attempt, Daily, Guess, Plan, Room, Round, Seat
from games.rules.registry import DEFAULT_MODE
from tests.support.account_steps import PASSWORD, register, sign_in
from tests.support.school import open_lesson, paste, race, use_card
from tests.support.teacher import Teacher
from tests.support.world import Visitor, make_passage, play_quickly, store_play


def join_by_link(visitor, school_class):
    visitor.http.post(f"/enrol/{school_class.join_code}/", {"name": "Ada"})
    return school_class.pupils.get(player=visitor.player_id)


def new_card(teacher, pupil):
    teacher.http.post(f"/classes/{pupil.school_class_id}/pupils/{pupil.pk}/card/")
    return Pupil.objects.get(pk=pupil.pk)


def test_a_link_from_the_admin_makes_one_teacher(ada, bob):
    operator = Visitor()
    Player.objects.create_superuser("Olive", PASSWORD)
    sign_in(operator, "Olive")
    assert "Invite a teacher" in operator.page("/admin/accounts/invitation/add/")
    made = operator.http.post("/admin/accounts/invitation/add/", follow=True).text
    link = re.search(r"/invitation/\w{5}-[\w-]+/", made)[0]
    register(ada, "Ada")
    register(bob, "Bob")

    assert "Create the class" in ada.http.post(link, follow=True).text
    assert "Year 10" in ada.http.post("/teach/", {"name": "Year 10"}, follow=True).text
    assert ada.http.post("/admin/accounts/invitation/add/").url.startswith("/admin/login/")
    assert bob.http.post(link).status_code == 404
    assert "by invitation" in bob.page("/teach/")
    assert bob.http.post("/teach/", {"name": "Mine"}).status_code == 404


def test_a_typed_card_opens_the_class_and_no_label_reaches_a_pupil(teacher, school_class, ada):
    paste(teacher, school_class, "Zoë Secret\nBo Secret")
    zoe, bo, _ = paste(teacher, school_class, "Zoë Secret\nBo Secret\nCy Secret")
    sheet = teacher.page(f"/classes/{school_class.pk}/cards/")
    printed = f"{zoe.card_code[:5]} {zoe.card_code[5:]}"
    assert printed in sheet and "Zoë Secret" in sheet and sheet.count("<svg") == 3

    asked = ada.http.post("/card/", {"code": printed.lower()}, follow=True).text
    assert zoe.player.name in asked and "_auth_user_id" not in ada.http.session
    room = open_lesson(school_class, use_card(zoe, ada), other := use_card(bo))
    race(room, other, ada)

    mine = ada.page("/my-class/")
    assert 'place <span class="figure-big">2<' in mine and room.get_absolute_url() in mine
    shown = [mine, asked, ada.page("/account/download/"), teacher.page(f"/classes/{school_class.pk}/link/")]
    assert not any("Secret" in page for page in shown)


def test_a_new_card_stops_the_old_one_and_keeps_the_results(teacher, school_class):
    (pupil,) = paste(teacher, school_class, "Ann")
    thief = use_card(pupil)
    race(open_lesson(school_class, thief), thief)

    owner = use_card(new_card(teacher, pupil))

    assert Visitor().http.post(f"/card/{pupil.card_code}/").status_code == 404
    assert thief.http.get(f"/my-class/{school_class.pk}/").status_code == 404
    assert 'place <span class="figure-big">1<' in owner.page("/my-class/")


def test_a_card_never_opens_an_account_or_a_guests_earlier_history(teacher, school_class, ada):
    (carded,) = paste(teacher, school_class, "Ann")
    register(ann := use_card(carded), "Ann")
    assert Visitor().http.post(f"/card/{carded.card_code}/").status_code == 404
    assert use_card(new_card(teacher, carded)).player_id != ann.player_id

    make_passage()
    earlier = play_quickly(ada)
    linked = join_by_link(ada, school_class)
    in_class = race(open_lesson(school_class, ada), ada).attempts.get()
    holder = use_card(new_card(teacher, linked))

    assert list(Attempt.objects.filter(player=holder.player_id)) == [in_class]
    assert holder.http.get(earlier.get_absolute_url()).status_code == 404
    assert ada.http.get(earlier.get_absolute_url()).status_code == 200


def test_signing_in_spares_a_card_and_brings_a_guests_place_along(teacher, school_class, ada):
    account = Player.objects.create_user("Ada", PASSWORD)
    (carded,) = paste(teacher, school_class, "Ann")
    sign_in(use_card(carded), "Ada")
    assert use_card(carded).player_id == carded.player_id

    linked = join_by_link(ada, school_class)
    race(open_lesson(school_class, ada), ada)
    ada.http.post(sign_in(ada, "Ada").url, {"history": "bring"})

    assert Pupil.objects.get(pk=linked.pk).player == account
    assert 'place <span class="figure-big">1<' in ada.page("/my-class/")


def test_deleting_a_player_spares_the_seat_that_was_moved_to_their_device(teacher, school_class, ada):
    (pupil,) = paste(teacher, school_class, "Ann")
    race(open_lesson(school_class, ann := use_card(pupil)), ann)
    ada.open_room()
    pupil.seats.update(player=ada.player_id)
    Attempt.objects.update(player=ada.player_id)

    ada.http.post("/account/delete/")

    assert [row.points for row in class_standings(school_class.pk)] == [100]


def test_a_pupil_is_off_the_public_boards_until_they_leave(school_class, ada):
    make_passage()
    make_passage("daily")
    register(ada, "Ada")
    play_quickly(ada)
    store_play(ada.start("/daily/play/"))

    def listed():
        daily = Daily.objects.get(day=timezone.localdate())
        return [row.name for row in (*Board(DEFAULT_MODE).players(None), *daily_board(daily, None))]

    join_by_link(ada, school_class)
    assert listed() == []
    assert ada.http.get("/me/").status_code == 200
    ada.http.post(f"/my-class/{school_class.pk}/leave/")
    assert listed() == ["Ada", "Ada"]


def test_the_leaderboard_adds_up_lessons_whose_ranks_are_shown(teacher, school_class):
    pupils = paste(teacher, school_class, "Ann\nBo\nCy")
    ann, bo, cy = map(use_card, pupils)
    race(open_lesson(school_class, ann, bo, cy), ann, bo, cy)
    race(open_lesson(school_class, ann, bo, cy), bo, cy)
    race(hidden := open_lesson(school_class, ann), ann)
    Room.objects.filter(pk=hidden.pk).update(ranks_hidden=True)

    standings = [(row.pupil_id, row.place, row.points) for row in class_standings(school_class.pk)]

    assert standings == [(pupils[1].pk, 1, 175), (pupils[0].pk, 2, 100), (pupils[2].pk, 2, 100)]


def test_deleting_a_class_deletes_its_data_and_its_card_only_players(teacher, school_class, ada):
    make_passage()
    ann, bo = map(use_card, paste(teacher, school_class, "Ann\nBo\nCy")[:2])
    register(bo, "Bo")
    play_quickly(ann)
    own = play_quickly(ada)
    race(open_lesson(school_class, ann, bo, ada), ann, bo, ada)

    teacher.http.post(f"/classes/{school_class.pk}/delete/")

    assert set(Player.objects.values_list("pk", flat=True)) == {v.player_id for v in (teacher, bo, ada)}
    assert not any(model.objects.exists() for model in (Pupil, Plan, Room, Seat))
    assert list(Round.objects.all()) == [own.round]
    assert not Guess.objects.exclude(attempt=own).exists()


def test_a_teacher_who_deletes_their_account_leaves_no_card_behind(teacher, school_class):
    ann = use_card(paste(teacher, school_class, "Ann")[0])
    race(open_lesson(school_class, ann), ann)

    teacher.http.post("/account/delete/", {"password": PASSWORD})

    assert not any(model.objects.exists() for model in (Player, Room, Guess))


def test_only_its_teacher_reaches_a_class_and_its_reports(teacher, school_class):
    (pupil,) = paste(teacher, school_class, "Ann")
    race(room := open_lesson(school_class, ann := use_card(pupil)), ann)
    home, report = f"/classes/{school_class.pk}/", f"/reports/{room.pk}/"
    ends = ("", "rename/", "delete/", "link/", "cards/", "report/", "workbook/", "download/")
    pages = [home + end for end in (*ends, f"pupils/{pupil.pk}/")]
    pages += [report + end for end in ("", "workbook/", "guesses/")]
    changes = ["rename/", "link/", "pupils/", "pupils/make/", "pupils/remove/", "pupils/restore/"]
    changes += [f"pupils/{pupil.pk}/{end}" for end in ("", "card/", "separate/")]
    changes += [f"pupils/{end}/?pupil={pupil.pk}" for end in ("merge", "erase")]
    changes = [home + end for end in (*changes, "delete/")]

    for other in (Teacher("Mr Oliver"), ann, Visitor()):
        assert {other.http.get(path).status_code for path in pages} == {404}
        assert {other.http.post(path).status_code for path in changes} == {404}
    assert {teacher.http.get(path).status_code for path in pages} == {200}
    assert {teacher.http.post(path).status_code for path in changes} == {200, 302}


def test_a_class_is_not_made_or_renamed_into_a_twin(teacher, school_class):
    assert teacher.http.post("/teach/", {"name": "year  9"}).url == school_class.get_absolute_url()
    other = teacher.http.post("/teach/", {"name": "Year 10"}).url

    assert "already have a class" in teacher.http.post(f"{other}rename/", {"name": "Year 9"}).text
    assert sorted(teacher.player.classes.values_list("name", flat=True)) == ["Year 10", "Year 9"]


def test_only_a_card_that_has_not_been_used_is_called_so(teacher, school_class, ada):
    (pupil,) = paste(teacher, school_class, "Ann")
    ada.join(open_lesson(school_class), "Bo")
    home = school_class.get_absolute_url()
    assert teacher.page(home).count("card not used yet") == 1
    use_card(pupil)
    assert "card not used yet" not in teacher.page(home)
