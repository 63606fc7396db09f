import pytest
from django.utils import timezone

from corpora.models import Passage
from games.accounts.actions import invite_operator
from games.accounts.models import Invitation, Player
from games.accounts.queries import has_operator
from games.models import Attempt, Exposure, Guess
from tests.support.account_steps import finish, register
from tests.support.world import TEXT, make_passage


@pytest.fixture
def operator(ada):
    register(ada, "Ada")
    ada.http.post(f"/invitation/{invite_operator()}/")
    return ada.http


def test_only_the_newest_link_works_once_and_only_when_an_account_accepts_it(ada, bob):
    register(ada, "Ada")
    bob.open_room()
    expired = f"/invitation/{invite_operator()}/"
    Invitation.objects.update(expires_at=timezone.now())
    assert ada.http.post(expired).status_code == 404
    replaced, link = (f"/invitation/{invite_operator()}/" for _ in range(2))
    assert ada.http.post(replaced).status_code == 404
    assert "Accept" in ada.page(link) and "Choose a name and a password" in bob.http.post(link).text
    assert not has_operator() and "Running the site" not in ada.page("/admin/")
    ada.http.post(link)
    assert "Running the site" in ada.page("/admin/")
    register(bob, "Bob")
    assert bob.http.post(link).status_code == 404


def test_the_operator_judges_and_clears_a_held_round_then_deletes_its_player(operator, bob):
    make_passage()
    bob.play()
    finish(bob)
    Attempt.objects.update(held=True)
    assert (
        Player.objects.get(pk=bob.player_id).name in operator.get("/admin/games/attempt/?mode=letters").text
    )
    assert operator.get(f"/admin/games/attempt/{bob.attempt}/change/").text.count("(gave up)") == 60
    assert "1 held round" in operator.get("/admin/").text
    operator.post("/admin/games/attempt/", {"action": "clear", "_selected_action": bob.attempt})
    assert not Attempt.objects.get().held and "Waiting for you" not in operator.get("/admin/").text
    form = {"action": "delete_selected", "_selected_action": bob.player_id}
    assert "Rounds: 1" in operator.post("/admin/accounts/player/", form).text
    operator.post("/admin/accounts/player/", form | {"post": "yes"})
    assert not Guess.objects.exists() and Exposure.objects.get().player.name == "Ada"


@pytest.mark.parametrize("role", ["is_teacher", "is_superuser"])
def test_only_an_account_can_be_given_a_role(operator, bob, role):
    bob.open_room()
    page, players = f"/admin/accounts/player/{bob.player_id}/change/", Player.objects.filter(pk=bob.player_id)
    assert "has no account" in operator.post(page, {"name": players.get().name, role: "on"}).text
    assert not players.get().may_teach
    register(bob, "Bob")
    operator.post(page, {"name": "Bob", role: "on"})
    assert players.get().may_teach


def test_a_played_passage_can_only_be_hidden_and_an_unplayed_one_deleted(operator, bob):
    played = make_passage()
    bob.play()
    unplayed = make_passage()
    for passage in (played, unplayed):
        page = f"/admin/corpora/passage/{passage.pk}"
        assert TEXT in operator.get(f"{page}/change/").text
        form = {"hidden": "on", "text": "changed", "title": "Changed", "pool": "open", "difficulty": 1}
        operator.post(f"{page}/change/", form)
        operator.post(f"{page}/delete/", {"post": "yes"})
    assert Passage.objects.values_list("pk", "hidden", "text", "title").get() == (
        played.pk,
        True,
        TEXT,
        "The Boat",
    )
    assert Exposure.objects.filter(player__name="Ada").count() == 1
