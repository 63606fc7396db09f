import json

import pytest
from django.urls import reverse
from django.utils import timezone

from corpora.models import Passage
from games.accounts.models import Player
from games.classroom.jobs import close_homework
from games.classroom.queries.reports import room_report
from games.models import Attempt
from games.people.personal_data import personal_data
from games.play.queries.passages import unreserved
from tests.classroom.plans.test_homework import begin, page, set_passages
from tests.support.teacher import in_days, submit
from tests.support.world import TEXT

MORE_TIME = "Ask your teacher if you need more time"
UNPLAYED = TEXT[40:70]


@pytest.fixture
def room(teacher, ada):
    """One round of 30 letters, which Ada has joined."""
    plan = teacher.prepare("own")
    plan.stages.update(length=30)
    room = teacher.set_homework(plan)
    submit(ada, "join-homework", room.code, name="Ada")
    return room


def pass_deadline(room):
    room.rounds.update(deadline=timezone.now())


def extend(teacher, room):
    submit(teacher, "move-deadline", room.code, deadline=in_days(1))


def figures(room):
    return [(row.person.name, row.results) for row in room_report(room).rows]


def test_the_job_closes_overdue_homework_and_frees_its_passages_and_no_page_does(teacher, ada, room):
    attempt = begin(ada, room, 1)
    ada.type_out(TEXT[:4])
    close_homework()
    pass_deadline(room)
    page(ada, room), page(teacher, room), teacher.page(reverse("report-lab-pack", args=[room.pk]))
    assert "Time is up" in ada.page(f"/rounds/{attempt}/")
    assert ada.guess(TEXT[4])["type"] == "error"
    free = unreserved(Passage.objects.filter(pk__in=set_passages(room)))
    assert not free.exists() and room.rounds.get().closed_at is None

    close_homework()
    assert free.exists() and Attempt.objects.get().score > 0


@pytest.mark.parametrize("done", [0, 29])
def test_more_time_lets_a_pupil_carry_on_from_where_they_were_stopped(teacher, ada, room, done):
    attempt = begin(ada, room, 1)
    ada.type_out(TEXT[:done])
    pass_deadline(room)
    close_homework()
    assert (Attempt.objects.get().score is None) == ("Not started" in page(teacher, room)) == (done == 0)
    assert MORE_TIME in page(ada, room)
    exported = json.dumps(personal_data(Player.objects.get(pk=ada.player_id)), default=str)
    assert UNPLAYED not in ada.page(f"/rounds/{attempt}/") + exported
    assert ada.panel(attempt).status_code == ada.http.get(f"/rounds/{attempt}/at/29/").status_code == 404
    if done:
        assert ada.guess(TEXT[0], seq=1, position=0)["type"] == "verdict"
        assert ada.heard[-1] == {"type": "closed", "attempt": attempt, "rest": ""}
        ada.resume()

    extend(teacher, room)
    submit(ada, "see-homework-result", attempt)  # From the page that was open before the extension.
    assert (begin(ada, room, 1), ada.position) == (attempt, done)
    ada.finish(TEXT)
    assert "All done" in page(ada, room) and room_report(room).finished_all == 1
    finished = Attempt.objects.get()
    assert finished.charged_symbols == 0 and finished.score == pytest.approx(finished.cost_bits / 30)


@pytest.mark.parametrize("job_has_run", [True, False])
def test_a_pupil_who_asks_for_the_result_is_shown_the_text_and_promised_no_time(
    teacher, ada, room, job_has_run
):
    attempt = begin(ada, room, 1)
    ada.type_out(TEXT[:4])
    pass_deadline(room)
    if job_has_run:
        close_homework()
    result = submit(ada, "see-homework-result", attempt).text
    assert "The deadline passed before you finished" in result and UNPLAYED in result
    assert MORE_TIME not in page(ada, room)

    score = Attempt.objects.get().score
    extend(teacher, room)
    assert "4 of 30 letters by the deadline" in page(ada, room)
    pass_deadline(room)
    close_homework()
    assert Attempt.objects.values_list("score", "text_withheld").get() == (score, False)


def test_a_newcomer_is_let_in_only_once_the_deadline_is_extended(teacher, bob, room):
    pass_deadline(room)
    close_homework()
    submit(bob, "join-homework", room.code, name="Bob")
    assert room.seats.count() == 1
    extend(teacher, room)
    submit(bob, "join-homework", room.code, name="Bob")
    begin(bob, room, 1)
    assert bob.guess(TEXT[0])["right"]


def test_a_finished_homeworks_figures_stay_as_they_are(teacher, ada, bob, room):
    attempt = begin(ada, room, 1)
    ada.type_out(TEXT[:4])
    pass_deadline(room)
    close_homework()
    before = figures(room)

    submit(ada, "see-homework-result", attempt)
    later = teacher.set_homework(room.plan)
    submit(bob, "join-homework", later.code, name="Bob")
    close_homework()
    assert figures(room) == before and "0 of 1</span>" in page(teacher, room)
    listed = bob.page(reverse("my-class", args=[teacher.school_class.pk]))
    assert later.code in listed and room.code not in listed
