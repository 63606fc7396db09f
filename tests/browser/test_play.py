import re

from playwright.sync_api import expect

from tests.browser.playing import (
    CONNECTION_LOST,
    PHONE,
    expect_accessible,
    key,
    press,
    start_solo,
    text_on,
    type_out,
)


def test_a_solo_round_reaches_a_leaderboard_that_survives_a_restart(new_page, live_site):
    page = new_page(expected_errors=CONNECTION_LOST, **PHONE)
    page.goto("/")
    expect_accessible(page)
    text = start_solo(page, live_site)
    key(page, "Show me").tap()
    expect(page.locator("#commentary")).to_contain_text("It was")
    type_out(page, text, 1, 10, miss_every=4, tap=True)
    expect(page.locator("#commentary")).to_contain_text(re.compile("Morse|both"))
    expect(page.locator("#tiles i")).to_have_text(["0+", "", "", "", "2", "", "", "", "2", "", "100"])
    expect_accessible(page)

    live_site.kill()
    page.keyboard.press(text[10])
    expect(page.locator("#connection")).to_contain_text("Reconnecting")
    live_site.start()
    expect(page.locator("#count")).to_have_text("11 / 60")
    type_out(page, text, 11, 60, miss_every=4)

    # One symbol shown at once, 14 found at the second guess and 45 at the first.
    expect(page.get_by_role("heading", level=1)).to_contain_text(re.compile(r"5,5\d\d points"))
    expect(page.locator(".estimate tbody th")).to_have_text(["Shannon 1951", "You", "Kneser-Ney"])
    page.get_by_text("The science").tap()
    expect(page.get_by_text("a twin who thinks exactly like you")).to_be_visible()
    expect_accessible(page)

    live_site.restart()
    page.goto("/leaderboard/")
    expect(page.locator(".leaderboard .you")).to_contain_text("60 letters")
    expect_accessible(page)


def test_two_players_finish_a_rooms_round_with_one_reloading_half_way(new_page, live_site):
    host, friend = new_page(color_scheme="dark"), new_page(**PHONE)
    host.goto("/")
    host.get_by_role("button", name="Open a room").click()
    friend.goto("/")
    friend.get_by_label("Room code").fill(host.locator(".giant").text_content().lower())
    friend.get_by_role("button", name="Join").click()
    for name in ("shithead", "Zoe"):
        friend.get_by_label("Your name").fill(name)
        friend.get_by_role("button", name="Join").click()
        expect(friend.get_by_text("You are in" if name == "Zoe" else "would not do")).to_be_visible()
    friend.get_by_text("Change your name").click()
    friend.get_by_label("A new name").fill("<i>Zoë</i>")
    friend.keyboard.press("Enter")
    expect(host.locator("#names")).to_contain_text("<i>Zoë</i>")
    expect_accessible(host)
    host.get_by_role("button", name="Start").click()
    text = text_on(host, live_site)
    assert text_on(friend, live_site) == text

    type_out(friend, text, 0, 30, miss_every=6)
    expect(host.locator("#standings li", has_text="Zoë").locator("progress")).to_have_js_property("value", 30)
    expect_accessible(host)
    tiles = friend.locator("#tiles").text_content()
    friend.reload()
    expect(friend.locator("#tiles")).to_have_text(tiles)
    type_out(friend, text, 30, 60, miss_every=6)
    expect(friend.get_by_text("1 of 2 have finished")).to_be_visible()
    type_out(host, text, 0, 60, miss_every=3, reads_ending=True)
    press(host, "See the result")

    expect(host.locator("#winner")).to_have_text("<i>Zoë</i> wins!")
    expect(friend.locator("#winner")).to_have_text("You win!")
    for page, score in ((host, "5,396"), (friend, "5,698")):
        expect(page.locator(".result .headline")).to_contain_text(score)
        expect(page.locator(".estimate")).to_contain_text("0.6–1.3")
        expect_accessible(page)

    host.get_by_role("button", name="Rematch").click()
    assert text_on(friend, live_site) != text
    friend.goto("/leaderboard/")
    expect(friend.get_by_role("table", name="All rounds in this room").locator(".you")).to_contain_text(
        "5,698"
    )
