from datetime import UTC, date, datetime

import pytest
from django.utils import timezone

from corpora.models import Passage
from games.accounts.models import Player
from games.boards.actions import daily_for
from games.boards.queries.dailies import daily_board, streak
from games.models import Attempt, Daily, Exposure, Rating
from games.play.queries.rounds import points_of
from tests.support.world import TEXT, Visitor, make_passage


@pytest.fixture(autouse=True)
def passages(monkeypatch):
    monkeypatch.setattr("games.play.actions.solo.DEFAULT_ROUND_LENGTH", 12)
    return [make_passage("daily") for _ in range(4)]


@pytest.fixture
def set_clock(monkeypatch, settings):
    settings.TIME_ZONE = "Europe/London"
    return lambda *moment: monkeypatch.setattr(timezone, "now", lambda: datetime(*moment, tzinfo=UTC))


def play_daily(visitor, miss_every=2, path="/daily/play/"):
    visitor.start(path)
    visitor.type_out(TEXT[visitor.position : 12], miss_every)
    return Attempt.objects.get(pk=visitor.attempt)


def test_the_daily_is_one_attempt_on_one_passage_and_feeds_no_rating(ada, bob):
    assert "Daily #1" in ada.page("/daily/") and not Daily.objects.exists()
    first = ada.start("/daily/play/")
    ada.guess("a")
    assert (ada.start("/daily/play/"), ada.position) == (first, 1)
    mine, theirs = play_daily(ada), play_daily(bob)
    assert ada.start("/daily/play/") == first
    assert mine.round.passage == theirs.round.passage
    assert not Rating.objects.exists()


def test_a_round_belongs_to_the_day_it_began_across_a_change_of_clocks(ada, set_clock):
    set_clock(2027, 3, 27, 23, 59)
    ada.start("/daily/play/")
    set_clock(2027, 3, 28, 0, 1)
    ada.type_out(TEXT[:12], 2)
    set_clock(2027, 3, 28, 22, 59)  # 23:59 in summer time, on a day of 23 hours.
    play_daily(ada)
    set_clock(2027, 3, 28, 23, 1)
    play_daily(ada)
    played = Attempt.objects.order_by("day").values_list("daily", "day__day", "daily__day__day")
    assert list(played) == [(1, 27, 27), (2, 28, 28), (3, 29, 29)]
    assert Daily.objects.values("passage").distinct().count() == 3
    assert [streak(ada.player_id, date(2027, 3, day)) for day in (29, 30, 31)] == [3, 3, 0]


def test_a_past_daily_can_be_played_and_mends_no_streak(ada, bob, set_clock):
    set_clock(2027, 1, 1, 12)
    play_daily(bob)
    set_clock(2027, 1, 2, 12)
    assert "not played" in ada.page("/daily/archive/")
    late = play_daily(ada, path="/daily/1/play/")
    assert f"{points_of(late):,} points" in ada.page("/daily/archive/")
    assert streak(ada.player_id, date(2027, 1, 2)) == 0
    assert Exposure.objects.filter(player=ada.player_id, passage=late.round.passage).exists()
    assert ada.http.post("/daily/2/play/").status_code == 404


def test_the_result_says_how_many_were_beaten_and_shares_no_text(ada, bob):
    play_daily(bob, miss_every=1), play_daily(Visitor(), miss_every=4)
    page = ada.page(play_daily(ada, miss_every=2).get_absolute_url())
    assert "You beat 1 of 2 other players." in page
    assert '"en">a</b><i>0</i>' in page and '"en">n</b><i>50</i>' in page
    shared = page.split('id="share-text"')[1].split("</textarea>")[0]
    assert "The Shannon Game #1\n1,019 points" in shared and "found" not in shared


def test_the_public_board_lists_only_registered_players_with_unheld_ranked_play(ada, bob):
    make_passage()
    guest, newcomer = Visitor(), Visitor()
    for visitor in (ada, bob, guest):
        visitor.play()
        visitor.type_out(TEXT[:12], 2)
    attempts = [play_daily(visitor) for visitor in (ada, bob, guest, newcomer)]
    Player.objects.exclude(pk=guest.player_id).update(registered_at=timezone.now())
    Attempt.objects.filter(player=bob.player_id, ranked=True).update(held=True)
    rows = daily_board(Daily.objects.get(), own=attempts[2])
    assert [(row.place, row.name) for row in rows] == [
        (1, attempts[0].player.name),
        (None, attempts[2].player.name),
    ]


def test_the_operator_is_warned_before_the_dailies_run_out(ada, caplog):
    for day in range(1, 5):
        daily_for(date(2020, 1, day))
    assert "3 daily passages are left" in caplog.text
    assert "have run out" in ada.http.post("/daily/play/", follow=True).text


def test_a_daily_left_over_midnight_is_offered_again_and_said_to_count(ada, set_clock):
    set_clock(2027, 1, 1, 23)
    ada.start("/daily/play/")
    ada.guess("a")
    set_clock(2027, 1, 2, 7)
    assert "Finish daily #1" in ada.page("/") and "unfinished" in ada.page("/daily/archive/")
    assert "still counts for its leaderboard" in ada.page("/daily/1/")
    assert "midnight (London), in 17 hours" in ada.page("/daily/")
    play_daily(ada, path="/daily/1/play/")
    assert streak(ada.player_id, date(2027, 1, 2)) == 1 and "Finish daily" not in ada.page("/")


def test_a_withdrawn_daily_offers_no_start_and_breaks_no_streak(ada, bob, set_clock):
    set_clock(2027, 1, 1, 12)
    play_daily(ada)
    set_clock(2027, 1, 2, 12)
    bob.start("/daily/play/")
    Passage.objects.filter(daily=2).update(hidden=True)
    for page in (ada.page("/"), ada.page("/daily/")):
        assert "has been withdrawn" in page and "Start the daily" not in page
    assert "Finish the daily" in bob.page("/daily/")
    set_clock(2027, 1, 3, 12)
    play_daily(ada)
    assert streak(ada.player_id, date(2027, 1, 3)) == 2 and "withdrawn" in ada.page("/daily/archive/")


def test_with_no_daily_passage_left_there_is_no_start_button(ada):
    Passage.objects.update(pool="open")
    assert "have run out" in ada.page("/daily/") and "Start the daily" not in ada.page("/")
    assert "A new one comes" not in ada.page("/daily/")


def test_a_row_that_is_not_public_says_why(ada):
    play_daily(ada)
    assert "You have no account yet." in ada.page("/daily/")
    Player.objects.update(registered_at=timezone.now())
    assert "not finished a ranked round" in ada.page("/daily/")
