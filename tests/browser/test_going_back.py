"""Back and a second tap, with the back/forward cache on."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import PHONE, press, start_solo, text_on

PASSWORD = "tide boat gull"
NOTE_RESTORES = "addEventListener('pageshow', (e) => e.persisted && (sessionStorage.restored = 1))"


def go_back(page):
    """Playwright's own waits for a load, which a restored page never has."""
    page.evaluate("window.left = true; history.back()")
    page.wait_for_function("() => !window.left && document.readyState === 'complete'")


def change_headers(page, change):
    def answer(route):
        response = route.fetch(max_redirects=0)
        route.fulfill(response=response, headers=change(response.headers))

    page.route(re.compile(r":\d+/$"), answer)


def tap_twice(page, label):
    page.get_by_role("button", name=label).evaluate(
        "(button) => { button.click(); setTimeout(() => button.click(), 60) }"
    )


def fill_in(page, **fields):
    for name, value in fields.items():
        page.locator(f"[name={name}]").fill(value)


@pytest.mark.parametrize("is_cached", [False, True])
def test_play_back_play_resumes_the_round(new_page, live_site, is_cached):
    page = new_page(**PHONE)
    page.add_init_script(NOTE_RESTORES)
    if is_cached:  # As in a browser that keeps a page whatever it is told.
        change_headers(page, lambda headers: headers | {"cache-control": "private"})
    start_solo(page, live_site)
    first = page.url

    go_back(page)
    expect(page.get_by_text("Your round is waiting")).to_be_visible()
    assert not is_cached or page.evaluate("sessionStorage.restored")
    press(page, "Play")

    expect(page).to_have_url(first)


def test_two_taps_show_the_recovery_code_that_works(new_page):
    page = new_page(**PHONE)
    page.goto("/register/")
    fill_in(page, name="Simulated Tapper", password=PASSWORD)
    tap_twice(page, "Create the account")
    code = page.locator(".recovery-code").text_content()

    for _ in range(2):
        page = new_page(**PHONE)
        page.goto("/sign-in/recover/")
        fill_in(page, name="Simulated Tapper", code=code, new_password=PASSWORD)
        tap_twice(page, "Set password and sign in")
        code = page.locator(".recovery-code").text_content()
        expect(page.locator("#whose")).to_contain_text("Simulated Tapper")


def test_back_over_a_refused_form_shows_the_form(new_page):
    page = new_page()
    page.goto("/register/")
    fill_in(page, name="Simulated Stumbler", password="short")
    press(page, "Create the account")
    expect(page.get_by_text("too short")).to_be_visible()
    expect(page.locator("[name=name]")).to_have_value("Simulated Stumbler")
    page.get_by_role("link", name="About").click()
    page.wait_for_url("**/about/")

    go_back(page)

    expect(page.get_by_role("button", name="Create the account")).to_be_visible()


def test_forms_work_behind_a_proxy_that_forbids_referrers(new_page, live_site):
    page = new_page()
    change_headers(page, lambda headers: headers | {"referrer-policy": "no-referrer"})
    page.goto("/")
    press(page, "Play")
    assert text_on(page, live_site)
