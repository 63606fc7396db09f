from playwright.sync_api import expect

from tests.browser.playing import become_teacher, press


def test_a_rounds_form_offers_only_what_its_format_leaves_open(new_page, live_site):
    page = new_page()
    become_teacher(page, live_site, "Simulated Planner")
    press(page, "Prepare How a computer guesses")
    page.get_by_text("Change this round").first.click()
    form = page.locator(".plan-form").first
    expect(form.get_by_label("Format")).to_have_value("vote")
    expect(form.locator("[name=mode]")).to_be_hidden()
    form.get_by_label("Format").select_option("race")
    expect(form.locator("[name=mode]")).to_be_visible()
