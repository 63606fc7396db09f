import json

from playwright.sync_api import expect

from tests.browser.playing import (
    CONNECTION_LOST,
    expect_position,
    key,
    start_solo,
    stored_guesses,
    text_on,
    type_out,
)

# Holds back everything that the page sends, as a slow network would.
LATENCY_OF_300_MS = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), 300); };
"""


def test_typing_ahead_at_300_ms_of_latency_costs_nothing_extra(new_page, live_site):
    page = new_page()
    page.add_init_script(LATENCY_OF_300_MS)
    text = start_solo(page, live_site)
    wrong = "q" if text[12] == "z" else "z"

    def type_at_once(keys):
        page.evaluate(
            "keys => [...keys].forEach(key => document.dispatchEvent(new KeyboardEvent('keydown', {key})))",
            keys,
        )

    type_at_once(text[:12])
    expect_position(page, 12)
    expect(page.locator("#points")).to_have_text("1,200")
    type_at_once(wrong + "abc")
    expect(key(page, wrong)).to_have_attribute("aria-disabled", "true")
    type_at_once(text[12:16])
    expect_position(page, 16)
    assert stored_guesses(page, live_site) == [*text[:12], wrong, *text[12:16]]
    expect(page.locator("body")).to_have_attribute("data-carrier", "socket")


def test_the_letter_typed_is_the_guess_once_and_shortcuts_guess_nothing(new_page, live_site):
    page = new_page()
    text = start_solo(page, live_site)
    for event in (
        {"key": "r", "ctrlKey": True},
        {"key": "l", "metaKey": True},
        {"key": "e", "repeat": True},
        {"key": "Dead"},
        {"key": "Unidentified", "keyCode": 229},
        {"key": "a", "isComposing": True},
        {"key": "7"},
        {"key": text[0].upper(), "code": "Semicolon"},
    ):
        page.locator("body").dispatch_event("keydown", event)
    expect_position(page, 1)
    key(page, text[1]).focus()
    page.keyboard.press("Enter")
    expect_position(page, 2)
    key(page, text[2]).click()
    expect_position(page, 3)
    assert stored_guesses(page, live_site) == list(text[:3])
    key(page, "q").focus()
    for arrow in ("ArrowRight", "ArrowDown"):
        page.keyboard.press(arrow)
    expect(page.locator(".key[tabindex='0']")).to_have_text("s")
    expect(key(page, "s")).to_be_focused()


def test_at_320_px_every_key_is_in_view_and_the_page_does_not_scroll(new_page, live_site):
    page = new_page(viewport={"width": 320, "height": 480})
    text = start_solo(page, live_site)
    expect(page.locator(".cursor b")).to_be_in_viewport(ratio=0.99)
    type_out(page, text, 0, 50)
    assert page.locator(".key").count() == 28
    for part in (*page.locator(".key").all(), page.locator(".cursor b")):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_play_goes_on_over_http_when_the_socket_stays_silent(new_page, live_site):
    page = new_page(expected_errors=CONNECTION_LOST)
    page.route_web_socket("**/ws/*", lambda socket: None)
    text = start_solo(page, live_site)
    type_out(page, text, 0, 5, miss_every=2)
    expect(page.locator("body")).to_have_attribute("data-carrier", "http")


def test_a_keyboard_alone_starts_a_round_where_a_screen_reader_lets_letters_through(new_page, live_site):
    page = new_page()
    page.goto("/")
    page.keyboard.press(json.loads(page.locator("#first-letter-rules").text_content())["answer"])
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_focused()
    page.keyboard.press("Enter")
    text = text_on(page, live_site)
    expect(page.get_by_role("application")).to_be_focused()
    type_out(page, text, 0, 3)
    page.keyboard.press(".")
    opening = page.locator("#lead-in").text_content()
    expect(page.get_by_role("status").filter(has_text=opening)).to_contain_text(
        f"{opening} {text[:3].strip()}"
    )
    assert stored_guesses(page, live_site) == list(text[:3])
