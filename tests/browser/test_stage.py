"""What makes playing feel like a game: points, the race, sound and the ending."""

import re

from playwright.sync_api import expect

from corpora.machines import voices
from tests.browser.playing import (
    PHONE,
    expect_accessible,
    expect_position,
    key,
    start_solo,
    text_on,
    type_out,
    wrong_for,
)
from tests.sockets.client import SocketClient

MOST_PAGE_BYTES = 100_000
SCREENS = ((320, 568), (667, 375), (1280, 720))

COUNT_EFFECTS = """
window.effects = {notes: 0, buzzes: 0};
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { effects.notes++; start.call(this, when); };
navigator.vibrate = () => effects.buzzes++;
"""
TILE_STRAIGHT_AFTER = """(key) => {
  document.dispatchEvent(new KeyboardEvent("keydown", {key}));
  return document.querySelector(".cursor b").textContent;
}"""
BYTES_SENT = """() => performance.getEntries().reduce((sum, each) => sum + (each.encodedBodySize ?? 0), 0)"""
# As a share of the screen's height.
TALLEST_EMPTY_BAND = """() => {
  const parts = ".stage-head, .lane, .lead-in, .tile, .slot, .rest, .commentary, .key, .onward";
  const boxes = [...document.querySelectorAll(parts)].map((part) => part.getBoundingClientRect());
  let [reached, tallest] = [0, 0];
  for (const {top, bottom} of boxes.sort((a, b) => a.top - b.top))
    [tallest, reached] = [Math.max(tallest, Math.min(top, innerHeight) - reached), Math.max(reached, bottom)];
  return Math.max(tallest, innerHeight - reached) / innerHeight;
}"""


def expect_filled(page):
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(TALLEST_EMPTY_BAND) < 1 / 3, width


def test_points_rise_the_machine_talks_and_the_sentence_unrolls_on_a_light_page(new_page, live_site):
    page = new_page(**PHONE)
    text = start_solo(page, live_site)
    assert 20_000 < page.evaluate(BYTES_SENT) < MOST_PAGE_BYTES
    page.clock.install()
    assert page.locator("#speech").text_content() in voices.MORSE.start
    expect_filled(page)

    expect(page.locator(".cursor i")).to_have_text("100")
    assert page.evaluate(TILE_STRAIGHT_AFTER, wrong_for(text[0])) == wrong_for(text[0])
    expect(page.locator(".cursor i")).to_have_text("70")
    type_out(page, text, 0, 1)
    expect(page.locator("#gain")).to_have_text("+70")
    expect(page.locator("#speech")).to_be_empty()
    type_out(page, text, 1, 11)
    expect(page.locator("#commentary")).to_contain_text("10 in a row!")
    expect(page.locator("#points")).to_have_text("1,070")
    not_ghosts = page.locator(".lane", has_not=page.locator("[src$='person.svg']"))
    expect(not_ghosts.locator(".lane-name")).to_have_text(["You", "Morse"])
    page.keyboard.press(",")
    expect(page.locator("#read-again")).to_have_text(
        re.compile(r"You: 1,070\. .*Morse: \d+\. This one is worth 100\.")
    )
    page.keyboard.press(wrong_for(text[11]))
    expect(page.locator("#run")).to_be_hidden()

    type_out(page, text, 11, 59, reads_ending=True)
    # Before the last letter, or on a busy machine the ending would be over before it was looked at.
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3)
    type_out(page, text, 59, 60, reads_ending=True)
    expect(page.locator(".rest").first).to_be_attached()
    page.clock.run_for(1000)
    expect(page.get_by_role("button", name="See the result")).to_be_visible()
    expect(page.locator("#speech")).to_have_text(voices.MORSE.lost[0])
    rest, points = " ".join(page.locator(".rest").all_text_contents()), page.locator("#points").text_content()
    expect_filled(page)
    page.clock.resume()
    expect(page.get_by_role("heading", level=1)).to_contain_text(points)
    assert rest.rstrip("…") in page.locator(".sentence mark").text_content()
    # The passage is drawn by chance, and its sentence may end where the round does.
    played = page.locator(".sentence > blockquote > b").text_content()
    assert rest or re.search(r"[.!?]\W*$", played), played


def test_the_sound_switch_silences_notes_and_buzzes_and_is_remembered(new_page, live_site):
    page = new_page(**PHONE)
    page.add_init_script(COUNT_EFFECTS)
    text = start_solo(page, live_site)
    switch = page.get_by_role("button", name="Sound and vibration")
    key(page, text[0]).tap()
    expect_position(page, 1)
    assert page.evaluate("effects") == {"notes": 1, "buzzes": 1}
    switch.tap()
    type_out(page, text, 1, 3, miss_every=2)
    assert page.evaluate("effects") == {"notes": 1, "buzzes": 1}
    page.reload()
    expect_position(page, 3)
    expect(switch).to_have_attribute("aria-pressed", "false")
    expect_accessible(page)


def test_a_ghost_runs_letter_for_letter_and_can_be_overtaken(new_page, live_site):
    with live_site.connect() as database:
        database.execute("UPDATE accounts_player SET may_be_ghost = false")  # Other tests' players.
    earlier = SocketClient(live_site)
    attempt = earlier.post("/daily/play/")
    earlier.connect(), earlier.resume(attempt)
    earlier.type_out(live_site.text_of(attempt)[:60], miss_every=3)
    earlier.receive(), earlier.close()
    page = new_page(reduced_motion="no-preference")
    page.goto("/daily/")
    page.locator("form[action='/daily/play/'] button").click()
    text = text_on(page, live_site)
    ghost = page.locator(".lane", has=page.locator("[src$='person.svg']"))
    expect(ghost.locator(".lane-points")).to_have_text("0")
    type_out(page, text, 0, 2, miss_every=1)
    expect(page.locator(".lane").first).to_contain_text(ghost.locator(".lane-name").text_content())
    expect(ghost.locator(".lane-points")).to_have_text("170")
    type_out(page, text, 2, 7)
    expect(page.locator(".lane").first).to_have_text("You640")
