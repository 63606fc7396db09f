"""Three pupils use one tablet in turn. Each is credited with their own work, and can reach nobody else's."""

import re
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.playing import CONNECTION_LOST, PHONE, expect_accessible, press, text_on, type_out
from tests.browser.test_going_back import go_back
from tests.sockets.client import SocketClient

NOT_THEIRS = ("404", *CONNECTION_LOST)


@pytest.fixture
def school(live_site, request):
    """A class with a card for Ann, a homework, and a lesson whose first round is in play."""
    teacher, name = SocketClient(live_site), f"Simulated Sharer {len(request.node.name)}"
    teacher.post("/register/", name=name, password="one tablet between three")
    with live_site.connect() as database:
        database.execute("UPDATE accounts_player SET is_teacher = true WHERE name = %s", [name])
        class_id = teacher.post("/teach/", name="Year 6")
        teacher.post(f"/classes/{class_id}/pupils/make/", table='[["Ann Lee"]]', column=0, row=0)
        plan = teacher.post("/plans/", plan="taster", school_class=class_id)
        tomorrow = f"{datetime.now(UTC) + timedelta(days=1):%Y-%m-%dT%H:%M}"
        homework = teacher.post(f"/plans/{plan}/homework/", deadline=tomorrow)
        lesson = teacher.post(f"/plans/{plan}/start/")
        race = "SELECT id FROM games_stage WHERE competition_id = %s AND format = 'race'"
        teacher.http.post(
            f"/console/{lesson}/start/",
            data={"stage": database.execute(race, [plan]).fetchone()[0]},
            headers={"X-CSRFToken": teacher.http.cookies["guessgame_csrf"]},
        )
        (room,) = database.execute("SELECT code FROM games_room WHERE id = %s", [lesson]).fetchone()
        ann, card = database.execute(
            "SELECT id, card_code FROM accounts_pupil WHERE school_class_id = %s", [class_id]
        ).fetchone()
    return SimpleNamespace(
        teacher=teacher, id=class_id, ann=ann, card=card, door=f"/r/{room}/", homework=f"/h/{homework}/"
    )


def guesses_by_pupil(site, school):
    with site.connect() as database:
        return dict(
            database.execute(
                "SELECT label, coalesce(sum(guess_count), 0) FROM accounts_pupil pupil"
                " LEFT JOIN games_seat seat ON pupil_id = pupil.id"
                " LEFT JOIN games_attempt ON seat_id = seat.id WHERE school_class_id = %s GROUP BY pupil.id",
                [school.id],
            )
        )


def play(page, site, letters):
    type_out(page, text_on(page, site), 0, letters)
    return page.locator("#board").get_attribute("data-attempt")


def whose(page):
    expect(page.locator("#whose")).to_be_visible()
    return page.locator("#whose-name").text_content()


def not_me(page):
    page.get_by_role("link", name="Not you?").click()
    expect(page.get_by_role("heading", name=re.compile("^Sign .* out"))).to_be_visible()
    expect_accessible(page)
    press(page, "Sign out")
    expect(page.get_by_text("You are signed out.")).to_be_visible()


def give_name(page, name, button):
    page.locator("#name").fill(name)
    expect_accessible(page)
    press(page, button)


def expect_nothing_of(page, others):
    page.wait_for_load_state()
    assert not page.get_by_role("button", name="Use this card").count(), page.url
    shown = page.content()
    assert not [secret for secret in others if secret in shown], page.url


@pytest.mark.parametrize("card_by", ["typing", "scanning it"])
def test_three_pupils_take_turns_by_card_door_and_homework_link(new_page, live_site, school, card_by):
    page, history = new_page(expected_errors=NOT_THEIRS, **PHONE), set()
    page.on("framenavigated", lambda frame: history.add(frame.url))

    if card_by == "typing":
        page.goto("/card/")
        page.get_by_label("Card code").fill(school.card.lower())
        press(page, "Go on")
    else:
        page.goto(f"/card/{school.card}/")
    press(page, "Use this card")
    ann = whose(page)
    page.goto(school.homework)
    press(page, "Play")
    anns_round = play(page, live_site, 3)
    left_open = page.context.new_page()
    left_open.goto(page.url)
    expect(left_open.locator("#board")).to_be_visible()

    # Ann walks off without signing out.
    page.goto(school.door)
    expect(page.get_by_text(f"{ann} is already signed in")).to_be_visible()
    give_name(page, "Shannon Dick", "Start as myself")
    expect(page.locator("#whose-name")).not_to_have_text(ann)
    shannons_round, shannon = play(page, live_site, 5), whose(page)
    expect(left_open).to_have_url(f"{live_site.url}/")

    page.goto(school.homework)
    assert whose(page) == shannon
    not_me(page)
    give_name(page, "Maximiliane von Hohenberg-Ruiz", "Join the class")
    press(page, "Play")
    play(page, live_site, 7)
    max_ = whose(page)

    assert guesses_by_pupil(live_site, school) == {
        "Ann Lee": 3,
        "Shannon Dick": 5,
        "Maximiliane von Hohenberg-Ruiz": 7,
    }
    assert len({ann, shannon, max_}) == 3
    others = (school.card, ann, shannon, anns_round, shannons_round)
    for _ in range(page.evaluate("history.length") - 2):
        go_back(page)
        expect(page.locator("body")).to_contain_text(max_)
        expect(page.locator("#not-found")).to_have_count(0)
        expect_nothing_of(page, others)
    assert not [address for address in history if school.card in address.upper()]
    for address in history - {"about:blank"}:
        left_open.goto(address)
        expect_nothing_of(left_open, others[:3])
        assert not any(left_open.locator(f"[data-attempt='{each}']").count() for each in others[3:])


def test_a_new_card_ends_the_round_that_is_open_under_the_old(new_page, live_site, school):
    page = new_page(expected_errors=NOT_THEIRS, **PHONE)
    page.goto(f"/card/{school.card}/?next={school.homework}")
    press(page, "Use this card"), page.wait_for_url("**/h/*/"), press(page, "Play")
    play(page, live_site, 2)

    school.teacher.post(f"/classes/{school.id}/pupils/{school.ann}/card/")

    expect(page).to_have_url(f"{live_site.url}/")
    expect(page.locator("#whose")).to_be_hidden()
