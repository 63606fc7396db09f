"""Every page of the lab, used as a visitor would."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.playing import PHONE, expect_accessible, expect_position, script_on, start_solo, type_out
from tests.browser.test_lesson import join, look_at, prepare_lesson, press
from tests.support.live_site import GUESSGAME, PATIENCE_SECONDS, wait_until


@pytest.fixture
def model_worker(live_site, gpt2_folder):
    """GPT-2 beside the shared site, which is left as it was found: with no play of GPT-2's."""
    environment = live_site.environment | {"GUESSGAME_MODEL_DIR": str(gpt2_folder)}
    with live_site.connect() as database:
        worker = subprocess.Popen([*GUESSGAME, "worker"], env=environment)
        try:
            wait_until(lambda: database.execute("SELECT FROM corpora_modelworker").rowcount, "it starts")
            yield
        finally:
            worker.terminate()
            worker.wait(PATIENCE_SECONDS)
            database.execute("DELETE FROM corpora_machineplay WHERE machine = 'gpt2'")


def test_a_visitor_takes_the_models_seat(new_page, model_worker):
    page = new_page(**PHONE)
    page.goto("/lab/next-word/?text=The cat sat on the")
    likeliest = page.locator(".candidates tbody tr").first
    expect(likeliest).to_have_text(re.compile(r" floor\s+7\.6%"), timeout=120_000)
    expect_accessible(page)

    page.locator("[for=top-1]").tap()
    expect(likeliest).to_contain_text("100.0%")
    page.get_by_role("button", name="Let it draw").tap()
    expect(page.locator(".picked")).to_have_text(["floor"])
    page.locator("[for=top-all]").tap()
    expect(likeliest).to_contain_text("26.1%")
    likeliest.get_by_role("button").tap()
    expect(page.locator("#path tbody tr").last).to_have_text(re.compile(r"26\.1%\s*2\.0%"))
    page.get_by_role("button", name="Undo").tap()
    expect(page.locator(".picked")).to_have_count(1)
    page.get_by_label("Temperature").fill("0.1")
    expect(likeliest).to_have_text(re.compile(r"(9\d|100)\.\d%"))

    page.get_by_label("The text so far").fill("Her answer was unquestionably")
    page.get_by_role("button", name="Ask GPT-2").tap()
    expect(page.locator("#stages li").first.locator(".token")).to_have_count(len(" unquestionably"))
    page.locator(".words").get_by_role("button", name="answer").tap()
    expect(page.locator("#stages li").last).to_contain_text("answer")
    page.get_by_label("Step through the merges").fill("2")
    expect(page.locator("#stages li:visible")).to_have_count(3)


def test_the_models_seat_sends_a_player_back_to_their_ranked_round(new_page, live_site):
    page = new_page()
    start_solo(page, live_site)
    page.goto("/lab/next-word/")
    page.get_by_role("link", name="Back to your round").click()
    expect(page.locator("#board")).to_be_visible()


def test_a_visitor_counts_a_corpus_and_then_feeds_the_learner(new_page):
    page = new_page(**PHONE)
    page.goto("/")
    page.get_by_role("link", name="Lab", exact=True).tap()
    page.get_by_role("link", name="A corpus in numbers").tap()
    expect(page.locator("#entropies tbody tr").nth(1)).to_have_text(re.compile(r"4\.\d\d\s*4\.03"))
    babbled = page.locator("#babble dd").last
    at_first = babbled.inner_text()
    page.get_by_role("link", name="Babble again").tap()
    expect(babbled).not_to_have_text(at_first)
    page.get_by_label("Corpus", exact=True).select_option(index=1)
    page.get_by_role("button", name="Count it").tap()
    expect(page.locator("#figures")).to_contain_text("Open passages only")
    expect_accessible(page)

    page.get_by_role("link", name="Surprise is not a lesson").tap()
    for count, diet in enumerate(["Prose", "Prose", "Prose", "Random letters"], start=1):
        page.get_by_role("button", name=diet).tap()
        expect(page.locator("#lessons tbody tr")).to_have_count(count)
    expect(page.locator(".verdict")).to_contain_text("it got worse")
    expect_accessible(page)


def test_a_visitor_packs_a_message_into_bytes_and_damages_them(new_page):
    page = new_page(**PHONE)
    page.goto("/lab/codec/")
    expect(page.get_by_text("Every letter came back")).to_be_visible()
    page.get_by_label("Price a message of your own").fill("Meet me at the station at seven")
    page.get_by_role("button", name="Price it").tap()
    expect(page.locator("#decoded")).to_have_text("meet me at the station at seven")
    page.get_by_role("link", name="Flip one bit").tap()
    expect(page.get_by_text("This is not the message above")).to_be_visible()
    expect_accessible(page)
    page.get_by_label("Change a byte").fill("00")
    page.get_by_role("button", name="Unpack").tap()
    expect(page.get_by_text("These bytes are the empty message")).to_be_visible()


def test_a_visitor_plays_trials_and_sees_their_curve(new_page, live_site):
    page = new_page(**PHONE)
    page.goto("/lab/curve/")
    press(page, "Play 20 trials")
    script = script_on(page, live_site)
    longest = [len(before) for before, _ in script["cues"]].index(99)
    type_out(page, script["answers"], 0, longest, miss_every=1, ahead=False)
    page.reload()
    expect(page.locator(".cue")).to_contain_text(script["cues"][longest][0].strip())
    look_at(page, "trial")
    type_out(page, script["answers"], longest, 20, miss_every=3, ahead=False)
    expect(page.get_by_text("20 trials so far")).to_be_visible()
    expect(page.locator(".plot .mark")).to_have_count(4)
    expect(page.locator(".curve-table")).to_contain_text("Kneser-Ney")
    look_at(page, "own-curve")


def test_a_class_draws_its_curve_and_then_is_the_codec(new_page, live_site):
    def visit(path="/", **options):
        page = new_page(**options)
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(path)
        return page

    teacher = prepare_lesson(visit, live_site, "Curious Teacher", [("curve", 30, None), ("codec", 60, None)])
    with live_site.connect() as database:
        database.execute(
            "UPDATE games_stage SET length = CASE format WHEN 'curve' THEN 4 ELSE 12 END"
            " WHERE competition_id = (SELECT max(id) FROM games_competition)"
        )
    wall = visit(teacher.locator("#projector-link").input_value(), viewport={"width": 1920, "height": 1080})
    pupils = [new_page(**PHONE), new_page(**PHONE)]
    for pupil in pupils:
        join(pupil, wall.locator(".giant").text_content().replace(" ", ""))
    expect(wall.locator("#head-count")).to_have_text("2 in the room")

    def play_round(button, length, miss_every, picture):
        press(teacher, button)
        for pupil in pupils:
            expect(pupil.locator("#count")).to_have_text(f"0 / {length}")
        expect(wall.locator("#task")).to_be_visible()
        look_at(pupils[0], f"{picture}-phone")
        for pupil in pupils:
            for position, answer in enumerate(script_on(pupil, live_site)["answers"]):
                expect_position(pupil, position)
                misses = miss_every and position % miss_every == 0
                pupil.keyboard.press(("q" if answer == "z" else "z") if misses else answer)
        expect(wall.locator(".debrief")).to_be_visible()
        look_at(wall, picture)

    play_round("Start the round", 4, 0, "class-curve")
    expect(wall.locator(".plot .mark")).to_have_count(4)
    expect(pupils[0].locator("#winner")).to_have_text("Your trials are in the class’s curve.")
    play_round("Start the round", 12, 3, "reduced")
    expect(wall.locator(".debrief")).to_contain_text("The Zeros send 4 of 12 letters")
    play_round("Swap and restore", 8, 4, "restored")
    expect(wall.locator(".debrief")).to_contain_text("The Ones restored 6 of 8 dashes")
    expect(pupils[0].locator("#podium li")).to_have_count(0)
