"""A newcomer's first quarter of an hour, on a phone."""

from playwright.sync_api import expect

from tests.browser.playing import PHONE, expect_accessible, press, text_on, type_out
from tests.sockets.client import SocketClient

FRIEND = "Simulated Friend"


def points_in(page, name):
    return page.locator(".lane", has_text=name).locator(".lane-points")


def friend_who_has_played_the_daily(site, new_page):
    """They miss at every other letter, which makes 5,093 points."""
    friend = SocketClient(site)
    friend.post("/register/", name=FRIEND, password="a ghost and a sentence")
    attempt = friend.post("/daily/play/")
    friend.connect(), friend.resume(attempt)
    friend.type_out(site.text_of(attempt)[:60], miss_every=2)
    friend.receive(), friend.close()
    page = new_page()
    cookies = friend.http.cookies.items()
    page.context.add_cookies([{"name": name, "value": value, "url": site.url} for name, value in cookies])
    return page


def test_from_a_first_visit_to_a_second_rung_a_ghost_race_and_a_friends_sentence(new_page, live_site):
    friend, phone = friend_who_has_played_the_daily(live_site, new_page), new_page(**PHONE)
    headline = phone.get_by_role("heading", level=1)

    phone.goto("/")
    phone.get_by_role("button", name="l", exact=True).tap()
    expect(phone.get_by_role("status")).to_contain_text("First guess! +100")
    phone.get_by_role("button", name="Play", exact=True).tap()
    text = text_on(phone, live_site)
    expect(points_in(phone, "Morse")).to_have_text("0")
    type_out(phone, text, 0, 60, miss_every=2)
    expect(headline).to_contain_text("You beat Morse!")
    press(phone, "Take on Markov")
    assert text_on(phone, live_site) != text
    expect(points_in(phone, "Markov")).to_have_text("0")

    phone.get_by_role("link", name="Home. Your round will wait.").tap()
    press(phone, "Start the daily")
    text = text_on(phone, live_site)
    expect(points_in(phone, FRIEND)).to_have_text("0")
    type_out(phone, text, 0, 2)
    expect(points_in(phone, "You")).to_have_text("200")
    expect(points_in(phone, FRIEND)).to_have_text("170")
    type_out(phone, text, 2, 60, miss_every=2)
    expect(headline).to_contain_text("5,124 points")
    expect(points_in(phone, FRIEND)).to_have_text("5,093")

    friend.goto("/")
    friend.get_by_role("link", name="Set a sentence").click()
    friend.get_by_label("Your sentence").fill("My hat’s full\nof bees")
    press(friend, "Get my link")
    phone.goto(friend.get_by_label("The link").input_value())
    expect(headline).to_have_text(f"{FRIEND} has set you a sentence")
    expect_accessible(phone)
    press(phone, "Guess it")
    text = text_on(phone, live_site)
    assert text == "my hats full of bees"
    type_out(phone, text, 0, len(text))
    phone.get_by_role("link", name="How others did").tap()
    expect(points_in(phone, "You")).to_have_text("2,000")
    expect(friend.locator(".lane-points").first).to_have_text("2,000")  # With no reload.
