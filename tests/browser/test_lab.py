"""Every page of the lab, used as a visitor would."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.playing import PHONE, expect_accessible, start_solo
from tests.live_site import GUESSGAME, PATIENCE_SECONDS, wait_until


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
    page.get_by_role("link", name="Undo").tap()
    expect(page.locator(".picked")).to_have_count(1)
    page.get_by_label("Temperature").fill("0.1")
    expect(likeliest).to_have_text(re.compile(r"(9\d|100)\.\d%"))

    page.get_by_label("The text so far").fill("Her answer was unquestionably")
    page.get_by_role("button", name="Ask GPT-2").tap()
    expect(page.locator("#stages li").first.locator(".token")).to_have_count(len(" unquestionably"))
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
    expect(page.locator("#figures")).to_contain_text("from its open passages")
    expect_accessible(page)

    page.get_by_role("link", name="Surprise is not a lesson").tap()
    for count, diet in enumerate(["Prose", "Prose", "Prose", "Random letters"], start=1):
        page.get_by_role("button", name=diet).tap()
        expect(page.locator("#lessons tbody tr")).to_have_count(count)
    expect(page.locator(".verdict")).to_contain_text("it got worse")
    expect_accessible(page)
