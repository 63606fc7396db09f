"""A ready lesson from end to end in the teacher's language, on devices that ask for English."""

import os
from pathlib import Path
from pprint import pformat

import pytest
from django.utils import translation
from playwright.sync_api import expect

from tests.browser.playing import PHONE, become_teacher, is_too_wide, script_on, text_on
from tests.support.english import foreign_to

SMALLEST_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
HAS_MOVED_ON = """(pressed) => [...document.querySelectorAll("#next, #end-round, [data-shown=ended]")].some(
    (each) => each.offsetParent && each.outerHTML !== pressed,
)"""


class Lesson:
    def __init__(self, language, site):
        self.language, self.site, self.faults, self.stops = language, site, {}, 0

    def button(self, page, english):
        with translation.override(self.language):
            return page.get_by_role("button", name=translation.gettext(english)).first

    def look_at(self, **pages):
        """With GUESSGAME_TEST_PICTURES naming a folder, this takes each screen's picture."""
        self.stops += 1
        for name, page in pages.items():
            faults = foreign_to(self.language, page.content()) + ["too wide"] * is_too_wide(page)
            self.faults |= dict.fromkeys(faults, f"{name} at stop {self.stops}")
            if folder := os.environ.get("GUESSGAME_TEST_PICTURES"):
                page.screenshot(path=Path(folder, f"{self.language}-{self.stops:02}-{name}.png"))

    def play(self, console, projector, pupil, classmate):
        expect(pupil.locator("#board")).to_be_visible(), expect(classmate.locator("#board")).to_be_visible()
        is_vote = console.locator("#reveal").is_visible()
        pupil.wait_for_timeout(600 * is_vote)  # A new ballot ignores taps at first.
        for each in (pupil, classmate):
            if is_vote:
                each.locator("#keyboard .letter").first.tap()
                continue
            # Right ones, so that there is a debrief, and something for the codec to restore.
            script = script_on(each, self.site)
            for answer in (script["answers"] if script else text_on(each, self.site))[:-1][:3]:
                each.dispatch_event("body", "keydown", {"key": answer})
        pupil.wait_for_timeout(300)
        self.look_at(console=console, projector=projector, pupil=pupil)


@pytest.mark.parametrize(("language", "plan"), [("de", "bits"), ("ru", "guessing")])
def test_a_whole_lesson_shows_no_english(new_page, live_site, language, plan):
    lesson, console = Lesson(language, live_site), new_page(**SMALLEST_PHONE)
    console.on("dialog", lambda dialog: dialog.accept())
    become_teacher(console, live_site, f"Simuliert {language}")
    console.locator(".colophon a").first.click()
    console.locator(f"button[lang={language}]").click()
    console.locator("input[name=name]").fill("9B")
    lesson.look_at(teach=console)
    lesson.button(console, "Create the class").click()
    console.locator(f"button[value={plan}]").first.wait_for()
    lesson.look_at(school_class=console)
    console.locator(f"button[value={plan}]").first.click()
    lesson.button(console, "Start the lesson").wait_for()
    lesson.look_at(plan=console)
    lesson.button(console, "Start the lesson").click()

    projector = new_page(viewport={"width": 1280, "height": 720})
    pupil, classmate = new_page(**SMALLEST_PHONE), new_page(**SMALLEST_PHONE)
    projector.goto(console.locator("#projector-link").input_value())
    for each, name in ((pupil, "Ада"), (classmate, "Боря")):
        each.goto(f"/r/{console.locator('#room-code').text_content().replace(' ', '')}/")
        lesson.look_at(door=each)
        each.locator("#name").fill(name), each.keyboard.press("Enter")
        expect(each.locator("#own-name")).to_be_visible()

    while not console.locator("[data-shown=ended]").is_visible():
        if console.locator("#end-round").is_visible():
            lesson.play(console, projector, pupil, classmate)
            console.locator("#end-round").click()
            expect(console.locator("#next")).to_be_visible()
        console.wait_for_timeout(300)  # For the other screens' fragments.
        lesson.look_at(console=console, projector=projector, pupil=pupil)
        pressed = console.locator("#next").evaluate("(button) => button.outerHTML")
        console.locator("#next").click()
        console.wait_for_function(HAS_MOVED_ON, arg=pressed)
    expect(pupil.locator("#farewell")).to_be_visible()
    lesson.look_at(console=console, projector=projector, pupil=pupil)
    console.locator("[data-shown=ended] .primary").click()
    console.wait_for_url("**/report*/**")
    lesson.look_at(report=console)
    assert not lesson.faults, pformat(lesson.faults, width=200)
    assert lesson.stops > 20
