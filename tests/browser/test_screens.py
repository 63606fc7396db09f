"""What has to be seen is on the screen, whatever its shape. These measure text and controls, not a design."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.playing import PHONE, expect_position, key, press, start_solo, text_on, type_out, wrong_for
from tests.sockets.client import SocketClient

PHONES = ((740, 340), (667, 320), (568, 320), (320, 568))
PROJECTORS = ((1280, 720), (1920, 1080), (1024, 768))
WIDEST_NAME = "W" * 24
LONGEST_ROUND = 100

# Text that a reader is meant to scroll, or that ends in an ellipsis, counts only for its box.
MISPLACED = """(mayScrollDown) => {
  const found = [];
  const check = (what, box, { left, right, top, bottom }) => {
    const isAside = box.left < left - 1 || box.right > right + 1;
    const isBelow = !mayScrollDown && (box.top < top - 1 || box.bottom > bottom + 1);
    if (box.width > 1 && (isAside || isBelow)) found.push(what);
  };
  const { clientWidth, clientHeight } = document.documentElement;
  const screen = { left: 0, top: 0, right: clientWidth, bottom: clientHeight };
  const clips = (element) => getComputedStyle(element).overflowX !== "visible";
  const isClipped = (part) => part !== document.body && (clips(part) || isClipped(part.parentElement));
  for (const element of document.querySelectorAll("main *, #whose *")) {
    if (!element.checkVisibility() || isClipped(element.parentElement)) continue;
    const name = element.outerHTML.slice(0, 80);
    check(name, element.getBoundingClientRect(), screen);
    if (clips(element) || !(element instanceof HTMLElement)) continue;
    for (const node of element.childNodes) {
      if (node.nodeType !== Node.TEXT_NODE) continue;
      const range = new Range();
      range.selectNode(node);
      const { left, right } = (element.closest("li, p") ?? document.body).getBoundingClientRect();
      check(`the text of ${name}`, range.getBoundingClientRect(), { ...screen, left, right });
    }
  }
  return found;
}"""
CLIPPED_CHOICES = """() => [...document.querySelectorAll("select")].filter((select) => {
  const width = select.offsetWidth;
  select.style.width = "max-content";
  const needed = select.offsetWidth;
  select.style.width = "";
  return needed > width + 1;
}).map((select) => select.name)"""


def at_each_size(page, sizes, name):
    """With GUESSGAME_TEST_PICTURES naming a folder, this also saves what it sees."""
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        if folder := os.environ.get("GUESSGAME_TEST_PICTURES"):
            page.screenshot(path=Path(folder, f"{name}-{width}.png"))
        yield f"{name} at {width} by {height}"


def expect_playable(page, name):
    for where in at_each_size(page, PHONES, name):
        assert not page.evaluate(MISPLACED, False), where
        heights = page.get_by_role("group", name="Keyboard").evaluate(
            "(keys) => [...keys.querySelectorAll('button')].map((key) => key.offsetHeight)"
        )
        assert min(heights) >= 24, where
        for part in (
            key(page, "space"),
            page.get_by_role("link", name="Not you?"),
            page.locator(".cursor b"),
        ):
            expect(part, where).to_be_in_viewport(ratio=0.95)


def expect_projectable(page, name):
    for where in at_each_size(page, PROJECTORS, name):
        assert not page.evaluate(MISPLACED, False), where
        letter = page.locator(".tile b:visible").last
        expect(letter, where).to_be_in_viewport(ratio=0.99)
        assert letter.bounding_box()["height"] >= page.viewport_size["height"] / 30, where


def rename(client, name):
    with client.site.connect() as database:
        database.execute(
            "UPDATE accounts_player SET name = %s"
            " WHERE id = (SELECT player_id FROM games_attempt WHERE id = %s)",
            [name, client.attempt],
        )


@pytest.mark.parametrize("mode", ["Play", "Bets"])
def test_a_round_alone_fits_a_phone_either_way_up(new_page, live_site, mode):
    page = new_page(**PHONE)
    text = start_solo(page, live_site, mode)
    for position, symbol in enumerate(text[:45], 1):
        page.keyboard.type(symbol)
        if position % 15 == 0:
            expect_position(page, position)
    expect_playable(page, mode)


def test_a_room_fits_a_phone_either_way_up_with_the_tallest_keyboard(new_page, live_site):
    page = new_page(**PHONE)
    page.goto("/")
    press(page, "Open a room")
    page.get_by_text("Change the game").click()
    for number in range(3):
        SocketClient(live_site).join(page.url.split("/")[-2], f"{WIDEST_NAME[1:]}{number}")
    expect(page.get_by_text("4 in the room")).to_be_visible()
    for where in at_each_size(page, PHONES[-1:], "lobby"):
        assert not page.evaluate(MISPLACED, True) + page.evaluate(CLIPPED_CHOICES), where
    page.get_by_label("Mode").select_option("bets")
    press(page, "Start")
    text_on(page, live_site)
    expect_playable(page, "room")


def test_the_widest_name_and_the_ladder_fit_320_px(new_page, live_site):
    friend = SocketClient(live_site)
    friend.type_out(friend.play()[:60], miss_every=2)
    friend.receive(), friend.close()
    rename(friend, WIDEST_NAME)
    page = new_page(**PHONE)
    page.goto(re.search(r"/c/[\w-]+/", friend.http.get(f"/rounds/{friend.attempt}/").text)[0])
    press(page, "Take the challenge")
    text = text_on(page, live_site)
    type_out(page, text, 0, 3)
    expect_playable(page, "ghost")
    type_out(page, text, 3, 59)
    page.keyboard.press(text[59])
    expect(page.locator(".result")).to_contain_text(WIDEST_NAME)
    for where in at_each_size(page, PHONES[-1:], "result"):
        assert not page.evaluate(MISPLACED, True), where


class Lesson:
    """A simulated teacher's lesson of one round, with simulated pupils."""

    def __init__(self, site, pupils, **stage):
        self.teacher = teacher = SocketClient(site)
        name = f"Simulated {stage['format']} {stage['mode']}"
        teacher.post("/register/", name=name, password="read from the back")
        with site.connect() as database:
            database.execute("UPDATE accounts_player SET is_teacher = true WHERE name = %s", [name])
            plan = teacher.post("/plans/", plan="tour")
            teacher.post(f"/plans/{plan}/add/", difficulty=2, length=LONGEST_ROUND, **stage)
            self.id = teacher.post(f"/plans/{plan}/start/")
            self.code, self.screen_key, stage_id = database.execute(
                "SELECT code, screen_key, (SELECT max(id) FROM games_stage WHERE competition_id = %s)"
                " FROM games_room WHERE id = %s",
                [plan, self.id],
            ).fetchone()
            self.pupils = [SocketClient(site) for _ in range(pupils)]
            for pupil in self.pupils:
                pupil.join(self.code)
            self.command("start", stage=stage_id)
            newest = "SELECT id FROM games_attempt ORDER BY started_at DESC LIMIT 1"
            self.text = site.text_of(database.execute(newest).fetchone()[0])

    def command(self, verb, **form):
        token = {"X-CSRFToken": self.teacher.http.cookies["guessgame_csrf"]}
        self.teacher.http.post(f"/console/{self.id}/{verb}/", data=form, headers=token).raise_for_status()


def test_the_longest_vote_fits_a_projector_and_a_phone(new_page, live_site):
    lesson = Lesson(live_site, 1, format="vote", mode="letters")
    for position in range(LONGEST_ROUND - 1):
        lesson.command("reveal", round=1, position=position)
    projector = new_page()
    projector.goto(f"/screen/{lesson.screen_key}/")
    expect(projector.locator(".tile")).to_have_count(LONGEST_ROUND)
    expect_projectable(projector, "vote")
    phone = new_page(**PHONE)
    phone.goto(f"/r/{lesson.code}/")
    press(phone, "Join")
    expect_position(phone, LONGEST_ROUND - 1)
    expect_playable(phone, "voter")


@pytest.mark.parametrize("mode", ["letters", "words"])
def test_the_longest_debriefs_fit_a_projector(new_page, live_site, mode):
    lesson = Lesson(live_site, 3, format="race", mode=mode)
    answers = lesson.text.split()[:12] if mode == "words" else lesson.text[:LONGEST_ROUND]
    for pupil in lesson.pupils:
        pupil.connect()
        pupil.send({"type": "watch", "room": lesson.code})
        pupil.resume(pupil.receive_until(lambda room: room["phase"] == "playing")["you"]["attempt"])
        for position, answer in enumerate(answers):
            if position % 3 == 2:
                pupil.guess("notwithstanding" if mode == "words" else wrong_for(answer))
            pupil.guess(answer)
        pupil.close()
    projector = new_page()
    projector.goto(f"/screen/{lesson.screen_key}/")
    expect(projector.get_by_text("Common wrong guesses")).to_be_visible()
    for where in at_each_size(projector, PROJECTORS, f"traps-{mode}"):
        assert not projector.evaluate(MISPLACED, False), where
    lesson.command("show", round=1, step=1)
    expect(projector.get_by_text("Where the surprises were")).to_be_visible()
    expect_projectable(projector, f"debrief-{mode}")
