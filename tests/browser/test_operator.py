import os
import re
import subprocess

from playwright.sync_api import expect

from tests.browser.playing import PHONE, expect_accessible
from tests.support.live_site import GUESSGAME


def test_the_printed_link_makes_an_operator_whose_admin_works_under_the_content_policy(new_page, live_site):
    assert f"{live_site.url}/invitation/" in live_site.output
    live_site.restart()  # The link has the address last served, which may be another test’s.
    command = [*GUESSGAME, "operator-link"]
    environment = os.environ | {"GUESSGAME_DATA_DIR": str(live_site.data_directory)}
    page = new_page(**PHONE)
    page.goto(subprocess.check_output(command, env=environment, text=True).strip())
    page.get_by_label("Name").fill("Head Keeper")
    for password in ("password", "tide boat gull"):
        expect_accessible(page)
        page.get_by_label("Password").fill(password)
        page.get_by_role("button", name="Create the account").click()
    expect(page.locator(".recovery-code")).to_be_visible()
    expect_accessible(page)
    page.get_by_role("link", name="Open the admin").click()
    for table in ("games/attempt", "games/daily", "accounts/player", "corpora/corpus", "corpora/passage"):
        assert page.goto(f"/admin/{table}/").ok
        if not table.startswith("games"):
            page.locator("#result_list tbody a").first.click()
            expect(page).to_have_url(re.compile("/change/$"))
