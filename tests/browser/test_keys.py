"""Slips of the finger and of the keyboard cost nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import (
    PHONE,
    expect_position,
    key,
    start_solo,
    stored_guesses,
    text_on,
    type_out,
    wrong_for,
)

# The page's time moves only when a test moves it, so that a slow machine cannot pull two taps apart.
STOPPED_CLOCK = "window.now = 0; performance.now = () => now"


def middle_of(page, label, finger):
    box = key(page, label).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "id": finger}


def toucher(page):
    session = page.context.new_cdp_session(page)
    return lambda kind, *points: session.send(
        "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
    )


@pytest.mark.parametrize("mode", ["Play", "Words", "Bets"])
def test_show_me_pressed_twice_gives_up_once(new_page, live_site, mode):
    page = new_page(**PHONE)
    page.add_init_script(STOPPED_CLOCK)
    start_solo(page, live_site, mode)
    for position, press in enumerate((key(page, "Show me").tap, lambda: page.keyboard.press("?")), 1):
        press()
        expect_position(page, position)
        page.evaluate("now += 200")
        press()
        page.evaluate("now += 1000")
    page.reload()
    expect_position(page, 2)
    assert stored_guesses(page, live_site) == ["", ""]


def test_a_wrong_letter_tapped_twice_in_bettys_seat_loses_one_position(new_page, live_site):
    page = new_page(**PHONE)
    page.add_init_script(STOPPED_CLOCK)
    text = start_solo(page, live_site, "Betty’s seat")
    wrong = wrong_for(*text[:2])
    key(page, wrong).tap()
    expect_position(page, 1)
    key(page, wrong).tap()
    type_out(page, text, 1, 2)
    assert stored_guesses(page, live_site) == [wrong, text[1]]


@pytest.mark.parametrize("mode", ["Words", "Bets"])
def test_a_guess_submitted_twice_counts_once_and_still_shows_after_a_reload(new_page, live_site, mode):
    page = new_page(**PHONE)
    wrong = wrong_for(start_solo(page, live_site, mode)[0])
    for label in (wrong, "Guess", "Guess") if mode == "Words" else (wrong, wrong):
        key(page, label).tap(force=True)
    tried = page.get_by_role("button", name=wrong, disabled=True)
    shown = page.get_by_text(f"Not “{wrong.upper()}”") if mode == "Words" else tried
    expect(shown).to_be_visible()
    page.reload()
    expect(shown).to_be_visible()
    assert stored_guesses(page, live_site) == [wrong]


def test_two_thumbs_may_overlap_and_a_pinch_zooms_without_guessing(new_page, live_site):
    page = new_page(**PHONE)
    text = start_solo(page, live_site)
    touch = toucher(page)
    first, second = middle_of(page, text[0], 0), middle_of(page, text[1], 1)
    touch("Start", first), touch("Start", first, second), touch("End", second), touch("End")
    expect_position(page, 2)

    left, right = middle_of(page, "f", 0), middle_of(page, "h", 1)
    touch("Start", left), touch("Start", left, right)
    for spread in range(10, 90, 10):
        touch("Move", left | {"x": left["x"] - spread}, right | {"x": right["x"] + spread})
    touch("End")
    type_out(page, text, 2, 3)
    assert stored_guesses(page, live_site) == list(text[:3])
    assert page.evaluate("visualViewport.scale") > 1


def test_however_the_menu_is_closed_the_keyboard_plays_on(new_page, live_site):
    page = new_page()
    text = start_solo(page, live_site)
    more, skip = page.get_by_label("More"), page.get_by_role("button", name="Skip the rest")
    on_a_key = middle_of(page, wrong_for(*text[:3]), 0)
    closings = (
        more.click,
        lambda: page.keyboard.press("Escape"),
        lambda: page.mouse.click(on_a_key["x"], on_a_key["y"]),
    )
    for position, close in enumerate(closings):
        more.click()
        expect(skip).to_be_visible()
        close()
        expect(skip).to_be_hidden()
        expect(page.get_by_role("application")).to_be_focused()
        type_out(page, text, position, position + 1)
    assert stored_guesses(page, live_site) == list(text[:3])


@pytest.mark.parametrize(("typed", "shown"), [("ж", "Ж"), ("ß", "ß")])
def test_a_letter_of_another_alphabet_is_named_and_costs_nothing(new_page, live_site, typed, shown):
    page = new_page()
    text = start_solo(page, live_site)
    page.locator("body").dispatch_event("keydown", {"key": typed})
    expect(page.get_by_text(f"“{shown}” is not in this text’s alphabet")).to_be_visible()
    type_out(page, text, 0, 1)
    assert stored_guesses(page, live_site) == [text[0]]


def test_the_layout_follows_the_page_until_one_is_chosen_and_keeps_what_was_tried(new_page, live_site):
    page = new_page(**PHONE, locale="fr-FR")
    page.goto("/")
    page.locator(".hero button[value=en]").tap()
    text, top_row = text_on(page, live_site), page.locator(".key-row").first
    expect(top_row).to_have_text("azertyuiop")
    wrong = key(page, wrong_for(text[0]))
    wrong.tap()
    expect(wrong).to_be_disabled()
    page.locator(".menu summary").tap()
    page.locator("#layout").select_option(label="ABC")
    expect(top_row).to_have_text("abcdefghi")
    expect(wrong).to_be_disabled()
    page.reload()
    expect(top_row).to_have_text("abcdefghi")
    type_out(page, text, 0, 2, tap=True)
