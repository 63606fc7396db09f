"""A whole lesson, from the invitation to the workbook, over plain http under a name that is not localhost."""

import os
import re
from datetime import timedelta
from pathlib import Path

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from games.rules.voting import LAST_CALL
from tests.browser.playing import (
    CONNECTION_LOST,
    PHONE,
    become_teacher,
    expect_accessible,
    key,
    press,
    text_on,
    type_out,
)
from tests.sockets.client import SocketClient
from tests.support.live_site import LiveSite, wait_until

SIMULATED_PUPILS = 30


@pytest.fixture
def school(live_site):
    """A second server on the same database, at http://school.test."""
    site = LiveSite(live_site.data_directory)
    site.public_url = site.environment["GUESSGAME_PUBLIC_URL"] = f"http://school.test:{site.port}"
    with site:
        yield site.start()


@pytest.fixture
def visit(new_page, school):
    def open_page(path=None, **options):
        page = new_page(expected_errors=CONNECTION_LOST, base_url=school.public_url, **options)
        page.on("dialog", lambda dialog: dialog.accept())
        if path:
            page.goto(path)
        return page

    return open_page


def look_at(page, name):
    """With GUESSGAME_TEST_PICTURES naming a folder, this also takes the teacher's guide's pictures."""
    expect_accessible(page)
    if folder := os.environ.get("GUESSGAME_TEST_PICTURES"):
        page.screenshot(path=Path(folder, f"{name}.png"), animations="disabled")


FOUR_FORMATS = [("vote", 60, None), ("race", 60, 5), ("teams", 30, 5), ("curve", 30, None)]


def prepare_lesson(visit, school, name="Simulated Teacher", rounds=FOUR_FORMATS):
    teacher = visit(viewport={"width": 375, "height": 740})
    become_teacher(teacher, school, name)
    teacher.locator("input[name=name]").fill("9B")
    press(teacher, "Create the class"), press(teacher, "Prepare My own plan")
    plan = int(teacher.url.split("/")[-2])
    with school.connect() as database:
        database.execute("DELETE FROM games_stage WHERE competition_id = %s", [plan])
        database.cursor().executemany(
            "INSERT INTO games_stage (competition_id, number, format, length, guess_cap, mode, shelf,"
            " language, difficulty) VALUES (%s, %s, %s, %s, %s, 'letters', '', 'en', 1)",
            [(plan, number, *each) for number, each in enumerate(rounds, start=1)],
        )
    look_at(teacher, "plan")
    press(teacher, "Start the lesson")
    return teacher


def join(page, code, name="Simulated Pupil"):
    page.goto("/")
    page.get_by_label("Room code").fill(code)
    press(page, "Join"), page.wait_for_url("**/r/*/")
    page.get_by_label("Your name").fill(name)
    press(page, "Join")


def set_showing(page, showing):
    page.evaluate(
        """(showing) => {
            Object.defineProperty(document, "hidden", { value: !showing, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        showing,
    )


def sit_down(simulated, code, round_number):
    for pupil in simulated:
        pupil.connect()
        pupil.send({"type": "watch", "room": code})
        room = pupil.receive_until(lambda room: (room["round"] or {}).get("number") == round_number)
        if room["you"]["attempt"]:
            pupil.resume(room["you"]["attempt"])


def play_simulated(simulated, text, stop):
    """Each has their own habit of missing, and many the same first idea."""
    for pupil in simulated:
        for position in range(pupil.position, stop):
            number, starts_word = pupil.number, text[position - 1] == " "
            misses = (number * 7 + position * 3) % 5 if starts_word else (number + position**2) % 7 // 6
            for value in (*"taeio".replace(text[position], "")[:misses], text[position]):
                pupil.send(pupil.move(value, position=position))
                pupil.seq += 1
        pupil.position = stop
    for pupil in simulated:
        assert pupil.receive_until(lambda reply, last=pupil.seq: reply.get("seq") == last)["right"]


def test_a_lesson_runs_to_the_workbook_on_a_bad_network(visit, school):
    teacher = prepare_lesson(visit, school)
    projector = visit(
        teacher.locator("#projector-link").input_value(), viewport={"width": 1280, "height": 720}
    )
    expect(projector.get_by_role("img", name="QR code")).to_be_visible()
    code = projector.locator(".giant").text_content().replace(" ", "")
    assert not projector.evaluate("isSecureContext")

    blocked, reloader, late = visit(**PHONE), visit(**PHONE), visit(**PHONE)
    blocked.route_web_socket("**/ws/*", lambda socket: socket.close())
    join(blocked, code), join(reloader, code)
    simulated = [SocketClient(school) for _ in range(SIMULATED_PUPILS)]
    for number, pupil in enumerate(simulated):
        pupil.number = number
        pupil.join(code)
    expect(reloader.get_by_role("button", name="Sound")).to_have_attribute("aria-pressed", "false")
    key(reloader, "m").tap()
    reloader.set_viewport_size({"width": 1280, "height": 720})
    expect(key(reloader, "p")).to_be_in_viewport(ratio=0.99)
    reloader.set_viewport_size(PHONE["viewport"])
    expect(reloader.locator("#commentary")).to_contain_text("Yes!")
    expect(projector.locator("#head-count")).to_have_text("32 in the room")
    look_at(projector, "lobby"), look_at(reloader, "practice")

    # The room against the machine. The reloader's phone is asleep, and nobody waits for it.
    set_showing(reloader, False)
    press(teacher, "Start the round")
    sit_down(simulated, code, 1)
    with school.connect() as database:
        newest = "SELECT id FROM games_attempt ORDER BY started_at DESC LIMIT 1"
        text = school.text_of(database.execute(newest).fetchone()[0])
    for position in range(4):
        expect(blocked.locator("#count")).to_have_text(f"{position} / 60")
        blocked.wait_for_timeout(600)
        key(blocked, text[position]).tap()
        expect(blocked.locator("#commentary")).to_contain_text("You voted")
        for number, pupil in enumerate(simulated):
            value = text[position] if number % 2 else "eeetta"[number // 2 % 6]
            pupil.send({"type": "vote", "room": code, "round": 1, "position": position, "value": value})
        expect(projector.locator("#tiles .tile:not(.cursor)")).to_have_count(position + 1)
    expect(blocked.locator("#commentary")).to_contain_text("You were right")
    expect(blocked.locator("#run")).to_have_text("4 in a row")
    expect(blocked.locator("#points")).to_have_text(projector.locator("#my-score").text_content())
    expect(projector.locator("#last-turn")).to_contain_text("The room took 1 guess;")
    look_at(projector, "vote"), look_at(blocked, "voter")
    press(teacher, "End the round")
    expect(projector.locator(".debrief")).to_be_visible()

    set_showing(reloader, True)

    # The race, through a reload, a late arrival, a pause and a restart.
    press(teacher, "Start the round")
    sit_down(simulated, code, 2)
    expect(blocked.locator("#count")).to_have_text("0 / 60")
    expect(reloader.locator("#count")).to_have_text("0 / 60")
    text = text_on(reloader, school)
    type_out(reloader, text, 0, 6, miss_every=3), type_out(blocked, text, 0, 6, miss_every=2, tap=True)
    for number, pupil in enumerate(simulated):
        play_simulated([pupil], text, 5 + number * 11 % 23)
    reloader.reload()
    expect(reloader.locator("#count")).to_have_text("6 / 60")
    join(late, code)
    assert text_on(late, school) == text
    expect(projector.locator("#finished")).to_have_text("0 of 33 have finished")
    assert text[:8] not in projector.content()
    look_at(projector, "race"), look_at(teacher, "console"), look_at(reloader, "racer")
    press(teacher, "Pause")
    expect(blocked.get_by_text("Eyes up")).to_be_visible()
    school.restart()
    press(teacher, "Carry on")
    sit_down(simulated, code, 2)
    play_simulated(simulated, text, 60)
    for pupil, start in ((blocked, 6), (reloader, 6), (late, 0)):
        expect(pupil.locator("#curtain")).to_be_hidden()
        type_out(pupil, text, start, 60)
    expect(projector.locator(".debrief .chart")).to_contain_text("The class")
    expect(projector.locator(".traps")).to_contain_text("said")
    expect(late.locator("#winner")).to_have_text("You win!")
    look_at(projector, "debrief"), look_at(blocked, "place")
    press(teacher, "Show the podium")
    expect(projector.locator("#podium .step-1")).to_be_visible()
    look_at(projector, "podium")

    # Teams, cut short by the bell.
    press(teacher, "Start the round")
    sit_down(simulated, code, 3)
    play_simulated(simulated, school.text_of(simulated[0].attempt), 3)
    expect(projector.locator("#leaders")).to_contain_text("Ampersands")
    teacher.get_by_text("Room controls").click()
    press(teacher, "End the lesson")
    expect(projector.get_by_text("Over all the rounds")).to_be_visible()
    expect(blocked.get_by_text("That’s the lesson")).to_be_visible()
    expect(blocked.locator("body")).to_have_attribute("data-carrier", "http")
    for pupil in simulated:
        pupil.close()

    teacher.get_by_role("link", name="See the report").click()
    look_at(teacher, "report")
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Download the workbook").click()
    with open(download.value.path(), "rb") as workbook:
        rows = [row for sheet in load_workbook(workbook) for row in sheet.iter_rows(values_only=True)]
    with school.connect() as database:
        scores = database.execute(
            "SELECT seat.name, score FROM games_attempt JOIN games_seat seat ON seat.id = seat_id"
            " WHERE round_id = (SELECT round_id FROM games_attempt WHERE id = %s) - 1",
            [simulated[0].attempt],
        ).fetchall()
    assert len(scores) == 33
    for name, score in scores:
        figures = [cell for row in rows if name in row for cell in row if isinstance(cell, float)]
        assert any(figure == pytest.approx(score, abs=0.005) for figure in figures), name


def put_clock_on(site, code, seconds):
    with site.connect() as database:
        database.execute(
            "UPDATE games_room SET stopped_for = stopped_for - %s WHERE code = %s",
            [timedelta(seconds=seconds), code],
        )


def tick(console, label):
    console.locator("#roster li", has_text=label).get_by_role("checkbox").check()


def test_the_hosts_slips_and_second_taps_do_no_harm(visit, school, live_site):
    teacher = prepare_lesson(visit, school, "Simulated Host")
    # On the other server, whose address a browser trusts as it does https.
    projector = visit(viewport={"width": 1280, "height": 720})
    projector.add_init_script("navigator.wakeLock.request = async (kind) => void (window.keptAwake = kind)")
    projector.goto(teacher.locator("#projector-link").input_value().replace(school.public_url, live_site.url))
    code = projector.locator(".giant").text_content().replace(" ", "")
    projector.wait_for_function("() => window.keptAwake")
    assert projector.evaluate("window.keptAwake") == "screen"
    ann, bob, cy = visit(**PHONE), visit(**PHONE), visit(**PHONE)
    bob.route_web_socket("**/ws/*", lambda socket: socket.close())
    join(ann, code, "Ann"), join(bob, code, "Bob"), join(cy, code, "Cy")
    expect(projector.locator("#head-count")).to_have_text("3 in the room")
    teacher.get_by_text("Room controls").click()
    teacher.get_by_role("button", name="Lock the room").dblclick(delay=100)
    expect(projector.get_by_text("The room is locked")).to_be_visible()
    expect(projector.locator(".giant")).to_be_hidden()
    look_at(projector, "locked")
    ann.locator(".leave").click(), ann.get_by_role("link", name="Back to the room").click()

    with school.connect() as database:
        database.execute(
            "UPDATE games_stage SET length = 30, time_limit = '5 minutes', format = 'race', mode = 'betty'"
            " WHERE number = 2 AND competition_id = (SELECT competition_id FROM games_room WHERE code = %s)",
            [code],
        )
    expect(teacher.locator("#stage")).to_contain_text("2. Race · Betty")
    press(teacher, "Start the round")
    expect(ann.locator("#count")).to_have_text("0 / 60")
    ann.wait_for_timeout(600), key(ann, "e").tap()
    expect(bob.locator("#clock")).to_have_text(re.compile(r"0:0\d"))
    expect(projector.locator("#ballot-clock")).to_have_text(re.compile(r"^\d$"))
    look_at(bob, "countdown")
    press(teacher, "End the round")

    press(teacher, "Start the round")
    expect(ann.locator("#count")).to_have_text("0 / 30")
    text = text_on(ann, school)
    teacher.get_by_role("button", name="Add a minute").dblclick(delay=100)
    expect(teacher.locator("#clock")).to_have_text(re.compile(r"5:\d\d"))
    tick(teacher, "Ann"), press(teacher, "Extra minute")
    expect(teacher.locator("#roster")).to_contain_text("+1 min")
    expect(bob.locator("#count")).to_have_text("0 / 30")
    type_out(ann, text, 0, 3), type_out(bob, text, 0, 3)
    tick(teacher, "Bob"), press(teacher, "Remove")
    expect(bob.get_by_role("heading", name="has removed you")).to_be_visible()
    look_at(teacher, "removed"), look_at(bob, "told")
    press(teacher, "Let back in")
    expect(bob.locator("#count")).to_have_text("3 / 30")
    expect(teacher.locator("#clock")).to_have_text(re.compile(r"5:\d\d"))
    put_clock_on(school, code, 301 + int(teacher.locator("#clock").text_content()[2:]))
    expect(bob.get_by_text("Time is up")).to_be_visible()
    expect(bob.locator("#keyboard")).to_be_hidden(), expect(ann.locator("#keyboard")).to_be_visible()
    look_at(bob, "time-up"), look_at(teacher, "console-time-up")
    press(teacher, "End the round"), press(teacher, "Show the podium")
    expect(projector.locator("#podium li .name")).to_have_count(2)
    expect(projector.locator("#winner")).to_have_text("A tie for first place!")
    expect(cy.get_by_text("You did not play that round")).to_be_visible()
    expect(cy.locator("#own-result")).to_be_empty()
    look_at(projector, "tie"), look_at(ann, "tied"), look_at(cy, "sat-out")


def test_a_vote_waits_for_a_phone_on_another_process(visit, school, live_site):
    teacher = prepare_lesson(visit, school, "Simulated Chair")
    code = teacher.locator("#room-code").text_content().replace(" ", "")
    quick, slow, gone = SocketClient(school), SocketClient(live_site), SocketClient(school)
    for pupil in (quick, slow, gone):
        pupil.join(code)
    press(teacher, "Start the round")
    sit_down([quick, slow], code, 1)

    def last_seen():
        with school.connect() as database:
            return database.execute("SELECT seen FROM games_room WHERE code = %s", [code]).fetchone()[0]

    before = last_seen()
    put_clock_on(school, code, 60)
    wait_until(lambda: sum(at > before[seat] + 59 for seat, at in last_seen().items()) == 2, "both are seen")
    ballot = {"type": "vote", "room": code, "round": 1, "position": 0, "value": "e"}
    assert quick.ask(ballot)["type"] == "voted"
    counting = slow.receive_until(lambda room: room["you"]["ballot_seconds"] is not None)
    assert counting["you"]["ballot_seconds"] > LAST_CALL.seconds
    assert slow.ask(ballot)["type"] == "voted"
    assert quick.receive_until(lambda room: room["ballot"]["tiles"])["ballot"]["tally"][0] == ["e", 2]
    quick.close(), slow.close()
