import re

from playwright.sync_api import expect

from tests.browser.playing import PHONE, expect_accessible, text_on, type_out

NAME, PASSWORD = "Daily Zoë", "seven green herons"


def submit_credentials(page, button):
    page.get_by_label("Name", exact=True).fill(NAME)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    expect_accessible(page)
    page.get_by_role("button", name=button).click()


def test_a_guest_plays_the_daily_registers_moves_browser_and_is_answered_by_a_friend(new_page, live_site):
    phone = new_page(**PHONE)
    phone.goto("/")
    phone.get_by_role("button", name="Start the daily").tap()
    text = text_on(phone, live_site)
    type_out(phone, text, 0, 60, miss_every=2)
    expect(phone.get_by_text("Your streak: 1 day")).to_be_visible()
    result_address = phone.url
    phone.get_by_role("button", name="Share your grid").tap()
    shared = phone.get_by_label("A message to share").input_value()
    assert shared.startswith("The Shannon Game #1\n5,093 points\n🟦")
    assert text[:12] not in shared
    phone.get_by_role("link", name="Create an account").tap()
    submit_credentials(phone, "Create the account")
    expect(phone.get_by_text(re.compile("recovery code", re.I)).first).to_be_visible()

    laptop = new_page()
    laptop.goto("/me/")
    laptop.get_by_role("link", name="Sign in").click()
    submit_credentials(laptop, "Sign in")
    expect(laptop.get_by_role("heading", name=NAME)).to_be_visible()
    expect_accessible(laptop)
    laptop.get_by_role("link", name="Daily", exact=True).click()
    expect(laptop.get_by_text("Your streak: 1 day")).to_be_visible()
    expect_accessible(laptop)
    laptop.get_by_role("link", name="See your result").click()
    expect(laptop).to_have_url(result_address)

    friend = new_page(**PHONE)
    friend.goto(shared.split()[-1])
    expect(friend.get_by_role("heading", level=1)).to_have_text(f"Can you beat {NAME}?")
    friend.get_by_role("button", name="Take the challenge").tap()
    assert text_on(friend, live_site) == text
    expect(friend.locator("#lanes")).to_contain_text(NAME)
    type_out(friend, text, 0, 60, miss_every=3)
    expect(friend.get_by_role("heading", level=1)).to_contain_text(f"You beat {NAME}")
    friend.get_by_text("Letter by letter").tap()
    expect(friend.locator(".side-by-side .tiles")).to_have_count(2)
    expect_accessible(friend)
    friend.goto("/daily/")
    expect(friend.get_by_role("link", name="See your result")).to_be_visible()

    laptop.reload()
    expect(laptop.locator(".matches")).to_contain_text("Your 5,093 points to their 5,396.")
