"""Teams that the teacher sets."""

from collections import Counter

from games.accounts.enrolling import merge_pupils
from games.classroom.queries.reports import room_report
from games.classroom.queries.teams import class_teams
from games.rooms.actions.hosting import end_lesson
from games.rooms.queries.room_view import view_of
from tests.support.school import begin, open_lesson, paste, race, use_card
from tests.support.teacher import submit


def teams_in(room):
    return [
        {row.person.name: row.results[at].team for row in room_report(room).rows if row.results[at]}
        for at in range(room.rounds.count())
    ]


def test_a_class_keeps_its_teams_and_a_change_leaves_finished_rounds_alone(teacher, school_class):
    ann, bo, cy = pupils = paste(teacher, school_class, "Ann\nBo\nCy")
    devices = [use_card(pupil) for pupil in pupils]
    submit(teacher, "class-teams", school_class.pk, pupil=f"{ann.pk} {bo.pk}", team=2)
    submit(teacher, "class-teams", school_class.pk, pupil=cy.pk, team=5)
    race(room := open_lesson(school_class, *devices), *devices, format="teams")
    first, on_the_wall = {"Ann": "Commas", "Bo": "Commas", "Cy": "Full Stops"}, view_of(room.pk).teams

    submit(teacher, "lesson-teams", room.pk, pupil=room.seats.get(pupil=bo).pk, team=5)
    assert view_of(room.pk).teams == on_the_wall
    race(room, *devices, format="teams")
    submit(teacher, "class-teams", school_class.pk, pupil=ann.pk, team=0)
    race(room, *devices, format="teams")
    second = first | {"Bo": "Full Stops"}
    assert teams_in(room) == [first, second, second | {"Ann": "Ampersands"}]
    assert [each.team for each in class_teams(school_class.pk)] == [0, 2, 5]

    submit(teacher, "lesson-teams", room.pk, keep="on")
    end_lesson(room)
    assert "has ended" in submit(teacher, "lesson-teams", room.pk, count=2).text
    race(later := open_lesson(school_class, *devices), *devices, format="teams")
    assert teams_in(later) == teams_in(room)[-1:]


def test_latecomers_join_their_own_team_or_the_smallest_in_use(teacher, school_class):
    *pupils, twin = paste(teacher, school_class, "Ann\nBo\nCy\nDi\nEd\nDi again")
    for pupil, team in zip(pupils, (3, 3, 4, 3), strict=False):
        submit(teacher, "class-teams", school_class.pk, pupil=pupil.pk, team=team)
    devices = [use_card(pupil) for pupil in (*pupils[:3], twin, pupils[4])]
    merge_pupils(pupils[3], twin)
    begin(room := open_lesson(school_class, *devices[:3]), format="teams")
    for late in devices[3:]:
        late.join(room)
    assert list(room.seats.order_by("pk").values_list("team", flat=True)) == [3, 3, 4, 3, 4]


def test_shuffling_clearing_and_choices_that_make_no_sense(teacher, school_class):
    first, *_ = paste(teacher, school_class, "Ann\nBo\nCy\nDi\nEd\nFlo\nGus")

    def sizes(**form):
        submit(teacher, "class-teams", school_class.pk, **form)
        return Counter(each.team for each in class_teams(school_class.pk))

    shuffled = sizes(count=3)
    assert shuffled == {0: 3, 1: 2, 2: 2}
    assert sizes(count=9) == sizes(pupil=first.pk, team=8) == sizes(pupil=first.pk + 99, team=1) == shuffled
    assert sizes(clear="on") == {None: 7}
