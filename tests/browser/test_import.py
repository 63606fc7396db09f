"""A teacher brings a German text, and a pupil plays it."""

import re

from playwright.sync_api import expect

from corpora.reading.refusal import MAX_FILE_BYTES
from tests.browser.playing import (
    PHONE,
    become_teacher,
    expect_accessible,
    key,
    press,
    stored_guesses,
    text_on,
    type_out,
)
from tests.texts.importing import GERMAN

SMALLEST_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}


def test_a_teacher_uploads_a_german_text_and_a_pupil_plays_it(new_page, live_site, tmp_path):
    teacher = new_page(viewport={"width": 375, "height": 740})
    teacher.on("dialog", lambda dialog: dialog.accept())
    become_teacher(teacher, live_site, "Simulated Germanist")
    teacher.get_by_role("link", name="Import a text").click()
    book = tmp_path / "faehre.txt"
    with book.open("wb") as too_large:
        too_large.truncate(MAX_FILE_BYTES + 1)
    teacher.get_by_label("File").set_input_files(book)
    expect(teacher.get_by_role("alert")).to_contain_text("over the limit of 50 MB")

    book = tmp_path / "Die Fähre.txt"
    book.write_bytes(GERMAN.encode("latin-1"))
    teacher.get_by_label("Language").select_option("German")
    teacher.get_by_label("File").set_input_files(book)
    press(teacher, "Read it")
    expect(teacher.get_by_text("This is a preview")).to_be_visible()
    expect(teacher.locator(".passages")).to_contain_text("Möwen")
    expect_accessible(teacher)
    teacher.get_by_label("Author").fill("Niemand")
    press(teacher, "Save the text")
    teacher.get_by_label("Lesson").select_option("own")
    press(teacher, "Prepare the lesson"), press(teacher, "Start the lesson")

    with live_site.connect() as database:
        (code,) = database.execute("SELECT code FROM games_room ORDER BY id DESC LIMIT 1").fetchone()
    pupil = new_page(**SMALLEST_PHONE)
    pupil.goto(f"/r/{code}/")
    press(pupil, "Join"), press(teacher, "Start the round")
    expect(pupil.locator("#count")).to_have_text("0 / 60")
    text = text_on(pupil, live_site)
    umlaut = re.search("[äöüß]", text[:60]).start()
    type_out(pupil, text, 0, umlaut)
    type_out(pupil, text, umlaut, umlaut + 1, tap=True)
    assert stored_guesses(pupil, live_site) == list(text[: umlaut + 1])
    assert pupil.evaluate("document.documentElement.scrollWidth <= innerWidth")
    expect(key(pupil, "ß")).to_have_text("ß", use_inner_text=True)
    press(teacher, "End the round")
    expect(pupil.get_by_role("region", name="Your estimate of entropy")).to_be_visible()
    expect(pupil.locator(".source")).to_contain_text("Die Fähre · Niemand")
    expect(pupil.get_by_text("Shannon 1951")).to_have_count(0)


def test_what_a_teacher_types_outlasts_a_refusal_hiding_and_paging(new_page, live_site):
    teacher = new_page(viewport={"width": 375, "height": 740})
    become_teacher(teacher, live_site, "Simulated Typist")
    teacher.get_by_role("link", name="Import a text").click()
    text = f"{GERMAN}\n\n{GERMAN.replace(' und ', ' oder ')}"
    teacher.get_by_label("Or paste the text").fill(text)
    press(teacher, "Read it")
    expect(teacher.get_by_role("alert")).to_contain_text("looks like German")
    expect(teacher.get_by_label("Or paste the text")).to_have_value(text.strip())
    teacher.get_by_label("Language").select_option("German")
    press(teacher, "Read it")
    teacher.get_by_label("Title").fill("Die Fähre")
    press(teacher, "Hide")
    expect(teacher.get_by_role("button", name="Show")).to_be_visible()
    teacher.get_by_label("Author").fill("Niemand")
    press(teacher, "Later")
    expect(teacher.get_by_text("Page 2 of")).to_be_visible()
    teacher.get_by_label("Licence").press("Enter")
    expect(teacher.get_by_role("heading", level=1)).to_have_text("Die Fähre")
    expect(teacher.locator(".lede")).to_contain_text("· Niemand")
    expect_accessible(teacher)
