"""A whole season on a moved clock: two teachers, three classes, four weeks, the final and the workbook.

The expected figures come from the guesses that the test made, each passage's par, and docs/scoring.md.
They use none of the game's own arithmetic.
"""

import os
import re
from collections import Counter
from datetime import date, datetime, time, timedelta
from math import ceil, log2
from pathlib import Path
from statistics import fmean
from zoneinfo import ZoneInfo

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect
from pypdfium2 import PdfDocument

from tests.browser.playing import (
    CONNECTION_LOST,
    PHONE,
    become_teacher,
    expect_accessible,
    press,
    text_on,
    type_out,
)
from tests.sockets.client import SocketClient
from tests.support.clock import MovedClock
from tests.support.live_site import LiveSite

LONDON = ZoneInfo("Europe/London")
HIT_BITS, SECOND_GUESS_BITS = -log2(0.7), -log2(0.3 * 2**-1.5 / sum(j**-1.5 for j in range(2, 28)))
CLASSES = {
    "7 Ash": ["Ada", "Abe", "Amy"],
    "8 Birch": ["Bea", "Ben", "Bob", "Bix"],
    "9 Cedar": ["Cal", "Cat", "Col", "Cyd", "Cam", "Cue"],
}
# A round is told by how often it misses: once in so many letters.
WEAK, TYPICAL, STRONG, FLAWLESS, SKIPPED = 1, 2, 3, 0, None


def clocks_go_forward():
    """The last Sunday of next year's March."""
    last = date(datetime.now(LONDON).year + 1, 3, 31)
    return last - timedelta(days=(last.weekday() + 1) % 7)


def moment(week, day=0, at=time(9)):
    """Week 2 ends on the day that the clocks change."""
    return datetime.combine(clocks_go_forward() + timedelta(days=day - 13, weeks=week - 1), at, LONDON)


def bits_paid(letters, miss_every):
    misses = len(range(0, letters, miss_every)) if miss_every else 0
    return misses * SECOND_GUESS_BITS + (letters - misses) * HIT_BITS


def send_round(client, text, miss_every):
    for position, symbol in enumerate(text):
        is_missed = miss_every and position % miss_every == 0
        for value in ("q" if symbol == "z" else "z") * bool(is_missed) + symbol:
            client.send(client.move(value, position=position))
            client.seq += 1
    assert client.receive_until(lambda reply: reply.get("seq") == client.seq or reply["type"] == "error")[
        "right"
    ]


class Season:
    def __init__(self, site, clock):
        self.site, self.clock = site, clock
        self.clients, self.rounds = {}, []
        self.weeks = {name: [] for name in CLASSES}
        self.pupils_points = Counter()

    def card_of(self, name):
        with self.site.connect() as database:
            query = "SELECT card_code FROM accounts_pupil WHERE label = %s"
            return f"/card/{database.execute(query, [f'{name} Private']).fetchone()[0]}/"

    def client(self, name):
        if name not in self.clients:
            self.clients[name] = client = SocketClient(self.site)
            client.http.get("/"), client.post(self.card_of(name))
        return self.clients[name]

    def play(self, **rounds):
        for name, habits in rounds.items():
            client = self.client(name)
            for miss_every in habits:
                if miss_every is SKIPPED:
                    client.attempt = client.post("/play/")
                    client.post(f"/rounds/{client.attempt}/skip/")
                else:
                    send_round(client, client.play()[:60], miss_every)
                    client.receive_until(lambda reply: reply["type"] == "closed")
                self.rounds.append((name, client.attempt, miss_every))
            client.close()

    def end_week(self, next_moment):
        earned = {name: [] for names in CLASSES.values() for name in names}
        query = (
            "SELECT bits FROM games_par JOIN games_attempt a ON game_par_id = games_par.id WHERE a.id = %s"
        )
        with self.site.connect() as database:
            for name, attempt, miss_every in self.rounds:
                if miss_every is SKIPPED:
                    earned[name].append(10)
                else:
                    saved = database.execute(query, [attempt]).fetchone()[0] - bits_paid(60, miss_every)
                    earned[name].append(min(max(round(50 + 50 * saved / 60), 10), 100))
        totals = {name: sum(points[:3]) for name, points in earned.items()}
        self.pupils_points.update(totals)
        for team, names in CLASSES.items():
            places = max(4, ceil(len(names) * 3 / 4))
            self.weeks[team].append(round(sum(sorted(map(totals.get, names))[-places:]) / places))
        self.rounds = []
        self.clock.move_to(next_moment)

    @property
    def totals(self):
        return {team: sum(weeks) for team, weeks in self.weeks.items()}


@pytest.fixture
def season(started_directory, tmp_path):
    clock = MovedClock(tmp_path, moment(week=1))
    environment = clock.environment | {"GUESSGAME_TIME_ZONE": LONDON.key}
    with LiveSite(started_directory("season"), environment=environment) as site:
        yield Season(site.start(), clock)


@pytest.fixture
def live_site(season):
    return season.site


def look_at(page, name):
    expect_accessible(page)
    if folder := os.environ.get("GUESSGAME_TEST_PICTURES"):
        page.screenshot(path=Path(folder, f"{name}.png"), animations="disabled", full_page=True)


def teacher_of(page, site, name, classes):
    page.on("dialog", lambda dialog: dialog.accept())
    become_teacher(page, site, name)
    for school_class in classes:
        page.goto("/teach/")
        page.locator("input[name=name]").fill(school_class)
        press(page, "Create the class")
        page.locator("textarea[name=names]").fill(
            "\n".join(f"{each} Private" for each in CLASSES[school_class])
        )
        press(page, "Preview the cards"), page.locator("#make").click()
        expect(page.get_by_text("card not used yet").first).to_be_visible()
    return page


def shown_in(rows, name, points):
    """Each team's points, in the order shown."""
    cells = zip(rows.locator(name).all_text_contents(), rows.locator(points).all_text_contents(), strict=True)
    return [(team.strip(), int(re.sub(r"\D", "", figure))) for team, figure in cells]


def expect_table(page, season):
    page.reload()
    expected = sorted(season.totals.items(), key=lambda each: -each[1])
    assert shown_in(page.locator(".league-table tbody tr"), "th bdi", ".points") == expected
    return expected


def sheets_of(page):
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the workbook").click()
    with open(download.value.path(), "rb") as file:
        return {sheet.title: list(sheet.values)[1:] for sheet in load_workbook(file)}


def test_a_season_runs_through_a_change_of_clocks_to_the_final_and_the_workbook(season, new_page):
    site = season.site
    owner = teacher_of(new_page(CONNECTION_LOST), site, "Simulated Owner", ["7 Ash"])
    guest = teacher_of(new_page(), site, "Simulated Colleague", ["8 Birch", "9 Cedar"])
    owner.goto("/leagues/")
    owner.get_by_role("link", name="Open a league of classes").click()
    owner.get_by_label("The league’s name").fill("Spring Cup"), owner.get_by_label("How many weeks").fill("4")
    press(owner, "Open the league")
    code, league = owner.locator("#entry-code").text_content(), owner.url
    for school_class in ("8 Birch", "9 Cedar"):
        guest.goto("/leagues/")
        guest.get_by_label("League code").fill(code), press(guest, "Find it")
        guest.get_by_label("Your class").select_option(label=school_class), press(guest, "Enter this class")
    corridor = new_page(CONNECTION_LOST, viewport={"width": 1280, "height": 720})
    corridor.clock.install()
    corridor.goto(owner.locator("#corridor-link").input_value())

    # Week 1. Cal plays on a phone, and Ada's fourth round earns nothing.
    cal = new_page(CONNECTION_LOST, **PHONE)
    cal.goto(season.card_of("Cal")), press(cal, "Use this card"), cal.goto(league)
    press(cal, "Play for the league")
    text = text_on(cal, site)
    season.rounds.append(("Cal", cal.locator("#board").get_attribute("data-attempt"), STRONG))
    type_out(cal, text, 0, 60, miss_every=STRONG)
    season.play(
        Ada=[SKIPPED, STRONG, SKIPPED, STRONG], Abe=[STRONG], Amy=[TYPICAL], Bea=[WEAK], Cat=[TYPICAL]
    )
    cal.goto(league)
    expect(cal.get_by_text("2 rounds still count this week")).to_be_visible()
    season.end_week(moment(week=2))
    expect_table(cal, season)

    # Week 2. Bix's round is held until his own teacher counts it, and Ben plays in the week's last hour.
    season.play(Bix=[FLAWLESS], Cat=[STRONG])
    owner.reload(), guest.reload()
    expect(owner.get_by_role("link", name="held round")).to_have_count(0)
    guest.get_by_role("link", name="8 Birch has 1 held round").click()
    press(guest, "Count round 1"), guest.goto(league)
    season.clock.move_to(moment(week=2, day=6, at=time(23, 30)))
    season.play(Ben=[STRONG])

    # Week 3 begins after 167 hours, while it is still Sunday in UTC. All six of 9 Cedar play, and five count.
    season.end_week(moment(week=3, at=time(0, 30)))
    assert moment(week=3, at=time(0)).timestamp() - moment(week=2, at=time(0)).timestamp() == 167 * 3600
    expect_table(owner, season)
    expect(owner.get_by_text("Week 3 of 4")).to_be_visible()
    season.play(
        Cal=[TYPICAL], Cat=[STRONG], Col=[STRONG], Cyd=[TYPICAL], Cam=[STRONG], Cue=[SKIPPED], Bob=[STRONG]
    )
    season.end_week(moment(week=4))
    standing = expect_table(guest, season)
    look_at(guest, "league")

    # The corridor, which nobody has touched, outlasts the server.
    site.kill()
    corridor.clock.fast_forward("00:31")
    expect(corridor.get_by_text("out of reach")).to_be_visible()
    site.start()
    corridor.clock.fast_forward("00:31")
    expect(corridor.get_by_text("Week 4 of 4")).to_be_visible()
    expect(corridor.get_by_text("out of reach")).to_be_hidden()
    assert shown_in(corridor.locator(".corridor-table li"), "bdi", "b") == standing
    assert not corridor.context.cookies()

    season.play(Abe=[STRONG], Bea=[TYPICAL])
    season.end_week(moment(week=5))
    standing = expect_table(owner, season)

    # The final. Cal comes from the league's page, the others by the code, and a stranger not at all.
    press(owner, "Open the final")
    room = owner.locator("#room-code").text_content().replace(" ", "")
    projector = new_page(viewport={"width": 1280, "height": 720})
    projector.goto(owner.locator("#projector-link").input_value())
    cal.reload(), cal.get_by_role("link", name="Join the final").click(), press(cal, "That’s me. Join")
    stranger = new_page(**PHONE)
    stranger.goto(f"/r/{room}/")
    expect(stranger.get_by_text("Show that you are one of them")).to_be_visible()
    habits = {"Ada": TYPICAL, "Abe": WEAK, "Bea": FLAWLESS, "Cat": TYPICAL}
    for name in habits:
        season.client(name).join(room)
    expect(owner.locator("#roster li")).to_have_count(5)
    owner.locator("#start").click()
    expect(cal.locator("#count")).to_have_text("0 / 30")
    text = text_on(cal, site)[:30]
    for name, miss_every in habits.items():
        client = season.client(name)
        client.connect(), client.send({"type": "watch", "room": room})
        client.resume(client.receive_until(lambda reply: reply["you"]["attempt"])["you"]["attempt"])
        send_round(client, text, miss_every), client.close()
    expect(projector.get_by_text("8 Birch").filter(visible=True).first).to_be_visible()
    look_at(projector, "final-race"), look_at(owner, "final-console")
    assert "Private" not in owner.content() + projector.content()
    type_out(cal, text, 0, 30, miss_every=STRONG)
    expect(cal.locator("#winner")).to_contain_text("8 Birch")
    look_at(cal, "final-place")
    owner.get_by_text("Room controls").click(), owner.locator("details [data-command=end]").click()
    expect(projector.locator("#finale .podium li").first).to_contain_text("8 Birch")
    look_at(projector, "final-podium")

    cal.get_by_role("link", name="See the result").click()
    line_ups = {"8 Birch": [FLAWLESS], "9 Cedar": [STRONG, TYPICAL], "7 Ash": [TYPICAL, WEAK]}
    final = [
        (team, round(fmean(3000 - 10 * (bits_paid(30, each) - 30 * HIT_BITS) for each in own)))
        for team, own in line_ups.items()
    ]
    expect(cal.locator("#final")).to_be_visible()
    assert shown_in(cal.locator("#final tbody tr"), "th", ".figure") == final

    # Later play changes nothing, and each teacher takes away their own pupils' names alone.
    season.play(Amy=[STRONG])
    owner.goto(league)
    for teacher, classes in ((owner, ["7 Ash"]), (guest, ["8 Birch", "9 Cedar"])):
        assert expect_table(teacher, season) == standing
        sheets = sheets_of(teacher)
        assert {row[0]: list(row[4:]) for row in sheets["Table"]} == season.weeks
        assert [(row[0], row[2]) for row in sheets["Final"]] == final
        assert {row[0]: (row[3], row[4]) for row in sheets["Pupils"]} == {
            f"{name} Private": (team, season.pupils_points[name])
            for team in classes
            for name in CLASSES[team]
        }
    look_at(owner, "league-finished")
    owner.get_by_role("link", name="Certificates").click()
    look_at(owner, "certificates")
    for paper in ("A4", "Letter"):
        printed = [page.get_textpage().get_text_range() for page in PdfDocument(owner.pdf(format=paper))]
        names = [*dict(standing), "Abe Private", "Ada Private", "Amy Private"]
        assert all(name in sheet and "Signed" in sheet for name, sheet in zip(names, printed, strict=True))
