import re

from playwright.sync_api import expect

from tests.browser.playing import (
    PHONE,
    expect_accessible,
    expect_position,
    key,
    start_solo,
    type_out,
    wrong_for,
)


def test_words_is_played_to_the_end_on_our_own_keyboard(new_page, live_site):
    page = new_page(**PHONE)
    words = start_solo(page, live_site, "Words").split()
    expect(page.locator("#commentary")).to_contain_text("three tries")
    for label in (*words[0], "z", "Delete", "Guess"):
        key(page, label).tap()
    expect(page.locator("#tiles i").first).to_have_text("1st try")
    for wrong, remark in (
        ("zz", "2 tries left"),
        ("zz", "cost nothing"),
        ("zy", "Last try"),
        ("zx", "It was"),
    ):
        page.keyboard.type(wrong + "\n")
        expect(page.locator("#commentary")).to_contain_text(remark)
    expect(page.locator("#commentary")).to_contain_text("Zipf")
    expect_accessible(page)
    page.keyboard.type(" ".join(words[2:12]).upper() + " ")
    page.get_by_text("Word by word").tap()
    expect(page.get_by_text("You got 11 of 12 on the first guess")).to_be_visible()
    expect(page.locator(".tries tr").nth(2)).to_contain_text(re.compile(r"zz,\s+zy,\s+zx"))
    expect_accessible(page)


def test_bettys_seat_ends_with_the_reduced_text_beside_shannons_subject(new_page, live_site):
    page = new_page(**PHONE)
    text = start_solo(page, live_site, "Betty’s seat")
    for position, symbol in enumerate(text[:60]):
        page.keyboard.press(symbol if position % 4 else wrong_for(*text[position : position + 2]))
        if position % 4 in (0, 3):
            expect_position(page, position + 1)
    page.get_by_text("Letter by letter").tap()
    expect(page.locator(".reduced")).to_have_text(
        "".join(f"{symbol}---" for symbol in text[:60:4]).replace(" ", "␣")
    )
    expect(page.locator(".deeper .chart").first).to_contain_text(re.compile("45 of 60.*89 of 129", re.S))
    page.locator(".switched").first.locator(".tile").nth(7).tap()
    expect(page.locator("#forecasts .context")).to_contain_text(text[:7])
    expect(page.locator("#forecasts th")).to_have_count(4)
    expect_accessible(page)


def test_a_bet_takes_one_tap_at_a_stake_that_stays_and_ends_with_calibration(new_page, live_site):
    page = new_page(**PHONE)
    text = start_solo(page, live_site, "Bets")
    stake = page.locator("#keyboard").get_by_role("button", pressed=True)
    expect(stake).to_have_accessible_name("60% sure: +93 if right, −13 if wrong")
    key(page, "98% sure: +100 if right, −56 if wrong").tap()
    key(page, wrong_for(text[0])).tap()
    expect(page.locator("#commentary")).to_contain_text(
        "56 points off. 2 bets left. You are back to 60% sure."
    )
    expect(stake).to_have_text("60% +36 −13")
    expect_accessible(page)
    page.keyboard.press("4")
    expect(stake).to_have_text("85% +42 −27")
    key(page, text[0]).tap()
    expect(page.locator("#commentary")).to_contain_text("at 85%: +42.")
    expect(stake).to_have_text("85% +98 −27")
    page.keyboard.press("2")
    type_out(page, text, 1, 60)
    page.get_by_text("Letter by letter").tap()
    expect(page.locator(".chart tr", has_text="35%")).to_contain_text("59 of 59too modest")
    # 41.5 for the first letter, and 85.1 for each of the others.
    expect(page.get_by_role("heading", level=1)).to_contain_text("5,065")
    expect_accessible(page)
