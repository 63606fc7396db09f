"""Playing a round the way a person does."""

import re
import subprocess

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.live_site import GUESSGAME

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
KEYS_AHEAD = 15
# What Chromium logs while the server is away.
CONNECTION_LOST = ("WebSocket connection", "net::ERR_")


def start_solo(page, site, button="Play"):
    """Tap Play, and return the text to be guessed."""
    page.goto("/")
    if button != "Play":
        page.get_by_text("More ways to play").click()
    page.get_by_role("button", name=re.compile(f"^{button}")).click()
    return text_on(page, site)


def text_on(page, site):
    expect(page.locator("#board")).to_be_visible()
    return site.text_of(page.locator("#board").get_attribute("data-attempt"))


def script_on(page, site):
    expect(page.locator("#board")).to_be_visible()
    with site.connect() as database:
        query = "SELECT script FROM games_attempt WHERE id = %s"
        return database.execute(query, [page.locator("#board").get_attribute("data-attempt")]).fetchone()[0]


def key(page, symbol):
    return page.locator("#keyboard").get_by_role(
        "button", name="space" if symbol == " " else symbol, exact=True
    )


def wrong_for(*symbols):
    return next(letter for letter in "zqxj" if letter not in symbols)


def expect_position(page, position):
    expect(page.locator("#progress")).to_have_js_property("value", position)


def type_out(page, text, start, stop, miss_every=0, tap=False, ahead=True, reads_ending=False):
    press = (lambda symbol: key(page, symbol).tap()) if tap else page.keyboard.press
    for position in range(start, stop):
        if miss_every and position % miss_every == 0:
            wrong = "q" if text[position] == "z" else "z"
            press(wrong)
            expect(key(page, wrong)).to_have_attribute("aria-disabled", "true")
        press(text[position])
        # Right keys are typed ahead, as far as the next miss.
        if not ahead or position + 1 == stop or (position + 1) % (miss_every or KEYS_AHEAD) == 0:
            expect_position(page, position + 1)
    if not reads_ending:
        page.keyboard.press("Escape")  # After the last letter, this goes straight to the result.


def stored_guesses(page, site):
    return site.guesses_of(page.locator("#board").get_attribute("data-attempt"))


def serious_findings(page, **options):
    """axe's own wrapper sends and compiles its half a megabyte for every run."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    violations = page.evaluate(
        "async (options) => (await axe.run(options)).violations", {"resultTypes": ["violations"], **options}
    )
    return [
        f"{each['id']}: {each['nodes'][0]['html']}"
        for each in violations
        if each["impact"] in ("serious", "critical")
    ]


def is_too_wide(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def expect_accessible(page):
    assert not (findings := serious_findings(page)), findings
    assert not is_too_wide(page)


def press(page, label):
    page.get_by_role("button", name=label).first.click()


def become_teacher(page, site, name):
    printed = subprocess.run(
        [*GUESSGAME, "teacher-link"], env=site.environment, capture_output=True, text=True
    )
    page.goto(re.search(r"/invitation/\S+", printed.stdout)[0])
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password", exact=True).fill("chalk and bits 1951")
    press(page, "Create the account")
