from playwright.sync_api import expect

from tests.browser.playing import PHONE, expect_accessible


def test_the_first_letter_is_guessed_by_tap_and_by_key_and_falls_in_worth(new_page):
    page = new_page(**PHONE | {"viewport": {"width": 320, "height": 568}})
    page.goto("/")
    worth = page.locator("#open-tile i")
    expect(worth).to_have_text("100")
    page.get_by_role("button", name="b", exact=True).tap()
    expect(worth).to_have_text("70")
    page.keyboard.type("bh")
    expect(worth).to_have_text("61")
    page.keyboard.type("lx")
    expect(page.get_by_role("status")).to_contain_text("Got it! +61")
    play = page.get_by_role("button", name="Play", exact=True)
    expect(play).to_be_focused()
    expect(play).to_be_in_viewport(ratio=1)
    expect_accessible(page)


def test_chromium_reads_the_manifest_and_no_worker_keeps_a_page(new_page):
    """The headless shell's installability report is always empty, so only a full Chromium adds that check."""
    page = new_page()
    assert "no-store" in page.goto("/").headers["cache-control"]
    chromium = page.context.new_cdp_session(page)
    read = chromium.send("Page.getAppManifest")
    assert read["errors"] == [] and '"standalone"' in read["data"]
    faults = {
        each["errorId"] for each in chromium.send("Page.getInstallabilityErrors")["installabilityErrors"]
    }
    assert faults <= {"in-incognito"}
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
