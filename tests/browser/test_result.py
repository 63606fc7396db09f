"""A result at its fullest still fits one phone screen."""

from playwright.sync_api import expect

from tests.browser.playing import PHONE, expect_accessible
from tests.sockets.client import SocketClient

LONGEST_PRINTED = 760
FIRST_SCREEN = (".sentence", ".headline", ".lanes", ".method", ".estimate", ".actions", ".standing")


def test_a_ladder_win_on_the_longest_passage_fits_one_phone_screen(new_page, live_site):
    player = SocketClient(live_site)
    text = player.play()
    player.type_out(text[:60], miss_every=4)
    player.receive(), player.close()
    page = new_page(**PHONE)
    cookies = player.http.cookies.items()
    page.context.add_cookies(
        [{"name": name, "value": value, "url": live_site.url} for name, value in cookies]
    )
    with live_site.connect() as database:
        query = "SELECT id, printed_text FROM corpora_passage WHERE text = %s"
        passage_id, printed = database.execute(query, [text]).fetchone()
        reprint = "UPDATE corpora_passage SET printed_text = %s WHERE id = %s"
        database.execute(reprint, [(printed[:-1] + ", and so on" * 70)[:LONGEST_PRINTED], passage_id])
        page.goto(f"/rounds/{player.attempt}/")
        database.execute(reprint, [printed, passage_id])

    expect(page.get_by_role("heading", level=1)).to_contain_text("You beat Morse!")
    for part in FIRST_SCREEN:
        expect(page.locator(f".glance {part}"), part).to_be_in_viewport(ratio=1)
    expect(page.locator(".estimate tbody th")).to_have_text(["Shannon 1951", "You", "Kneser-Ney"])
    expect(page.locator(".credit")).to_be_hidden()
    for summary in page.locator(".sentence summary, .deeper > summary").all():
        summary.tap()
    expect(page.locator(".credit")).to_be_visible()
    expect(page.locator(".result .tiles:visible").first).to_be_visible()
    expect_accessible(page)
    page.get_by_role("button", name="Take on Markov").tap()
    expect(page.locator("#board")).to_contain_text("Markov")
