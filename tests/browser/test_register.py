from pathlib import Path

from playwright.sync_api import expect

from tests.browser.playing import become_teacher, expect_accessible, press

REGISTER = Path(__file__).parents[1] / "data" / "registers" / "roster-sims-legal.tsv"


def test_a_register_is_previewed_and_its_pupils_merged_removed_and_put_back(new_page, live_site):
    page = new_page(viewport={"width": 375, "height": 740})
    become_teacher(page, live_site, "Simulated Registrar")
    page.get_by_label("Class name").fill("7B")
    press(page, "Create the class")
    page.get_by_label("Or choose a CSV or XLSX file").set_input_files(REGISTER)
    press(page, "Preview the cards")
    expect(page.get_by_label("Ada Quill")).to_be_checked()
    expect_accessible(page)

    page.get_by_role("checkbox", name="Legal Surname").uncheck()
    expect(page.locator("[data-outcome]")).to_have_text(["No card", "Ada", "Bo", "Cy"])
    page.get_by_role("checkbox", name="Legal Surname").check()
    page.get_by_label("Cy Oakes").uncheck()
    press(page, "Make 2 cards")
    expect(page.get_by_text("Added 2 pupils")).to_be_visible()
    home = page.url

    page.go_back()
    page.get_by_label("Paste names").fill("Quill, Ada\nDi Fox")
    press(page, "Preview the cards")
    page.get_by_label("Already in the class").check()
    press(page, "Make 2 cards")
    expect(page.get_by_role("heading", name="Listed twice?")).to_be_visible()
    expect_accessible(page)
    page.get_by_role("link", name="Merge…").click()
    expect_accessible(page)
    press(page, "Merge them")
    expect(page.get_by_role("button", name="Undo the merge")).to_be_visible()

    page.goto(home)
    press(page, "Tick all")
    page.get_by_role("checkbox", name="Di Fox").uncheck()
    press(page, "Remove the ticked pupils")
    expect(page.get_by_role("heading", name="1 pupil")).to_be_visible()
    press(page, "Undo")
    expect(page.get_by_role("heading", name="3 pupils")).to_be_visible()
