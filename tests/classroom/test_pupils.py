"""Removing, putting back, erasing and merging."""

import pytest

from games.accounts.models import Player, Pupil
from games.classroom.actions.classes import leave_class
from games.classroom.actions.deleting import delete_player
from games.classroom.queries.classes import class_standings
from games.classroom.queries.reports import room_report
from games.models import Attempt, Guess, Round, Seat
from games.rooms.actions.hosting import end_lesson
from games.rooms.queries.room_view import view_of
from tests.support.school import begin, open_lesson, paste, race, use_card
from tests.support.teacher import submit
from tests.support.world import Visitor, make_passage, store_play


class Taught:
    """Ann, Bo and Cy came in that order in a round of teams, and Di was away."""

    def __init__(self, teacher):
        self.teacher, self.school_class = teacher, teacher.school_class
        self.pupils = paste(teacher, self.school_class, "Ann Lee\nBo Wu\nCy Fox\nDi Ray")
        self.devices = [use_card(pupil) for pupil in self.pupils[:3]]
        self.room = open_lesson(self.school_class, *self.devices)
        race(self.room, *self.devices, format="teams")
        self.home = self.school_class.get_absolute_url()

    def do(self, verb, *pupils):
        ids = [pupil.pk for pupil in pupils]
        path = f"{self.home}pupils/{verb}/?pupil={'+'.join(map(str, ids))}"
        return self.teacher.http.post(path, {"pupil": ids}, follow=True).text

    def points(self):
        return {row.pupil_id: row.points for row in class_standings(self.school_class.pk)}

    def rows(self, room=None):
        rows = room_report(room or self.room).rows
        return {row.person.name: [part and (part.score, part.place) for part in row.results] for row in rows}

    def teams(self):
        return room_report(self.room).rounds[0].team_scores, view_of(self.room.pk).teams


@pytest.fixture
def taught(teacher):
    return Taught(teacher)


def test_removing_pupils_changes_no_past_figure_and_can_be_undone(taught):
    ann, bo, cy, di = taught.pupils
    points, rows, teams = taught.points(), taught.rows(), taught.teams()

    page = taught.do("remove", ann, di)

    assert "Removed 2 pupils" in page and "Undo" in page
    assert taught.points() == {bo.pk: 75, cy.pk: 50}
    assert (taught.rows(), taught.teams()) == (rows, teams)
    assert Visitor().http.post(f"/card/{ann.card_code}/").status_code == 404
    assert taught.devices[0].http.get(f"/my-class/{ann.school_class_id}/").status_code != 200
    race(missed := open_lesson(taught.school_class, taught.devices[1]), taught.devices[1])

    taught.do("restore", ann, di)

    assert taught.points() == points | {bo.pk: 175}
    assert list(taught.rows(missed)) == ["Bo Wu", "Cy Fox"]
    use_card(ann).join(taught.room)
    assert ann.seats.get().player == ann.player


def test_a_removed_pupil_is_not_dealt_in_and_cannot_come_back_by_the_link(taught, ada):
    ada.join(taught.room, "Ada")
    place = Pupil.objects.get(label="Ada")
    taught.do("remove", place)

    assert not begin(taught.room).attempts.filter(seat__pupil=place).exists()
    link = f"/enrol/{taught.school_class.join_code}/"
    assert "taken you out of this class" in ada.http.post(link, {"name": "Ada"}, follow=True).text
    assert not Pupil.objects.filter(label="Ada").exists()


@pytest.mark.parametrize("was_removed", [False, True])
def test_erasing_leaves_nothing_of_a_pupil_but_the_others_places(taught, was_removed):
    ann, bo, cy, _ = taught.pupils
    rows, teams, nickname = taught.rows(), taught.teams(), ann.player.name
    attempt = Attempt.objects.get(player=ann.player)
    if was_removed:
        taught.do("remove", ann)

    assert "Ann Lee" in taught.teacher.page(f"{taught.home}pupils/erase/?pupil={ann.pk}")
    assert "Erased 1 pupil" in taught.do("erase", ann)

    assert not Pupil.with_removed.filter(label="Ann Lee").exists()
    assert not (Player.objects.filter(name=nickname).exists() or Seat.objects.filter(name=nickname).exists())
    assert not Guess.objects.filter(attempt=attempt).exists()
    del rows["Ann Lee"]
    assert (taught.points(), taught.rows(), taught.teams()) == ({bo.pk: 75, cy.pk: 50}, rows, teams)
    for end in ("", "workbook/", "guesses/", "lab-pack/"):
        assert taught.teacher.http.get(f"/reports/{taught.room.pk}/{end}").status_code == 200
    assert (
        taught.devices[1].http.get(Attempt.objects.get(player=bo.player).get_absolute_url()).status_code
        == 200
    )


@pytest.mark.parametrize("was_removed", [False, True])
def test_a_card_holder_who_deletes_their_player_leaves_the_record_whole(taught, was_removed):
    ann, rows = taught.pupils[0], taught.rows()
    if was_removed:
        taught.do("remove", ann)
    else:
        leave_class(ann)

    delete_player(ann.player_id)

    assert taught.rows() == rows
    assert Pupil.with_removed.get(pk=ann.pk).card_code not in (None, ann.card_code)


def test_a_merge_is_offered_keeps_all_work_and_both_devices_and_can_be_undone(taught, ada):
    ann, bo, cy, _ = taught.pupils
    second = open_lesson(taught.school_class, taught.devices[1])
    ada.join(second, "lee, ann")
    race(second, ada, taught.devices[1])
    typed, apart, guesses = Pupil.objects.get(label="lee, ann"), taught.points(), Guess.objects.count()
    offer = f"{taught.home}pupils/merge/?pupil={ann.pk}+{typed.pk}"
    assert offer in taught.teacher.page(taught.home)
    assert taught.teacher.page(offer).count("1 round played") == 2

    taught.do("merge", typed, ann)

    assert taught.points() == {ann.pk: 200, bo.pk: 125, cy.pk: 50} and Guess.objects.count() == guesses
    assert taught.rows(second)["Ann Lee"][0][1] == 1 and "lee, ann" not in taught.rows(second)
    assert "lee, ann" not in taught.teacher.page(taught.home)
    for device in (ada, taught.devices[0], use_card(ann)):
        assert 'place <span class="figure-big">1<' in device.page("/my-class/")

    submit(taught.teacher, "separate-pupil", ann.school_class_id, typed.pk)
    assert taught.points() == apart


def test_merging_two_who_played_one_round_leaves_the_others_points(taught):
    ann, bo, cy, _ = taught.pupils
    teams = taught.teams()

    taught.do("merge", ann, cy)

    assert taught.points() == {ann.pk: 100, bo.pk: 75} and taught.teams() == teams
    assert "merged, removed or erased" in taught.do("merge", ann, cy)


def test_a_new_card_shuts_out_both_devices_of_a_merged_pupil(taught, ada):
    ann = taught.pupils[0]
    ada.join(taught.room, "Ann")
    race(taught.room, ada)
    end_lesson(taught.room)
    taught.do("merge", ann, Pupil.objects.get(label="Ann"))
    points = taught.points()

    submit(taught.teacher, "new-card", ann.school_class_id, ann.pk)

    for device in (ada, taught.devices[0]):
        assert device.http.get(f"/my-class/{ann.school_class_id}/").status_code != 200
    holder = use_card(Pupil.objects.get(pk=ann.pk))
    assert taught.points() == points
    assert Attempt.objects.filter(player=holder.player_id, guess_count__gt=0).count() == 2


def test_homework_done_under_a_typed_name_shows_on_the_card_once_merged(teacher, school_class, ada):
    for _ in range(4):
        make_passage("open")
    (ann,) = paste(teacher, school_class, "Ann Lee")
    card, homework = use_card(ann), teacher.set_homework(teacher.prepare())
    submit(ada, "join-homework", homework.code, name="Ann Lee")
    submit(ada, "play-homework", homework.code, 1)
    done = store_play(Attempt.objects.get().pk)

    teacher.http.post(f"/classes/{school_class.pk}/pupils/merge/?pupil={ann.pk}+{done.seat.pupil_id}")

    for device in (card, ada):
        submit(device, "play-homework", homework.code, 1)
        assert device.http.get(done.get_absolute_url()).status_code == 200
    assert Round.objects.get(room=homework, number=1).attempts.count() == 1


def test_everyone_tied_at_the_foot_of_the_teachers_leaderboard_is_on_it(teacher, school_class, monkeypatch):
    monkeypatch.setattr("games.classroom.views.classes.teacher._LEADERS_SHOWN", 1)
    room = open_lesson(school_class, *map(use_card, paste(teacher, school_class, "Ann\nBo")))
    for attempt in begin(room).attempts.all():
        store_play(attempt.pk)
    end_lesson(room)

    assert teacher.page(school_class.get_absolute_url()).count('<td class="place">1</td>') == 2
