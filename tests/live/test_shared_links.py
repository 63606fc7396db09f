"""What leaves the site with a link: its preview, and the daily's grid."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from games.accounts.models import Player, SchoolClass
from games.boards.tags.daily_grid import grid
from games.play.queries.rounds import points_of
from games.rules.registry import DEFAULT_MODE
from games.scoring.costs import guess_costs
from tests.support.world import LEAD_IN, TEXT, Visitor, make_passage, store_play


def preview_of(visitor, path):
    return dict(re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)"', visitor.page(path)))


def test_a_preview_has_absolute_addresses_and_neither_text_nor_a_pupils_name(ada, bob, settings):
    settings.PUBLIC_URL = "https://guess.example"
    make_passage("daily"), make_passage("open")
    attempt, room = store_play(ada.start("/daily/play/")), ada.open_room()
    bob.open_room()
    school_class = SchoolClass.objects.create(teacher=Player.objects.create_user("Teacher"), name="7B")
    for pupil in (ada, bob):
        school_class.pupils.create(player_id=pupil.player_id)
    challenge = f"/c/{attempt.challenge_code}/"
    titles = {
        "/": "What comes next?",
        "/daily/1/": "Daily #1: what comes next?",
        challenge: f"Can you beat a score of {points_of(attempt):,}?",
        room.get_absolute_url(): f"Join room {room}",
    }
    for path, title in titles.items():
        preview = preview_of(bob, path)
        assert (preview["title"], preview["url"]) == (title, settings.PUBLIC_URL + path)
        assert re.fullmatch(r"https://guess\.example/static/\w+/pictures/\w+\.png", preview["image"])
        for reader in (ada, bob, Visitor()):
            said = str(preview_of(reader, path))
            secrets = (attempt.player.name, TEXT[:9], LEAD_IN[:9], "The Boat", str(attempt.pk))
            assert "title" in said and not any(secret in said for secret in secrets)
    assert preview_of(Visitor(), challenge) == preview_of(Visitor(), "/")


@settings(max_examples=30, derandomize=True)
@given(st.lists(st.sampled_from(guess_costs(27)), min_size=10, max_size=10), st.data())
def test_a_row_of_the_grid_is_the_same_wherever_its_misses_fell(costs, data):
    assert grid(DEFAULT_MODE, costs) == grid(DEFAULT_MODE, data.draw(st.permutations(costs)))


def test_the_daily_is_shared_as_points_and_squares(ada):
    make_passage("daily")
    store_play(ada.start("/daily/play/"), miss_every=5)
    shared = re.search(r'id="share-text"[^>]*>(.*?)</textarea>', ada.page("/daily/"), re.S)[1]
    assert shared.replace("&#10;", "\n").splitlines() == [
        "The Shannon Game #1",
        "5,637 points",
        *["🟦" * 8 + "🟨" * 2] * 6,
        "http://testserver/daily/1/",
    ]
