"""The projector's scenes fit any screen, with a lone pupil or a hall of the widest names."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import serious_findings
from tests.browser.test_screens import LONGEST_ROUND, MISPLACED, at_each_size
from tests.sockets.client import SocketClient

SCREENS = ((1024, 768), (1280, 720), (3840, 2160))
MORE_SEATS = """
INSERT INTO games_seat SELECT copy.*
FROM (SELECT seat FROM games_seat seat WHERE room_id = %(room)s LIMIT 1) first,
    (SELECT nextval(pg_get_serial_sequence('games_seat', 'id')) id, lpad(n::text, 24, 'W') AS name
        FROM generate_series(1, %(pupils)s) n) fresh,
    jsonb_populate_record(first.seat,
        jsonb_build_object('id', fresh.id, 'name', fresh.name, 'name_key', fresh.name)) copy
"""


class Rehearsal:
    def __init__(self, site, pupils):
        self.teacher = teacher = SocketClient(site)
        name = f"Simulated host {pupils}"
        teacher.post("/register/", name=name, password="read from the back")
        with site.connect() as database:
            database.execute("UPDATE accounts_player SET is_teacher = true WHERE name = %s", [name])
            plan = teacher.post("/plans/", plan="tour")
            self.stages = {}
            for format_ in ("race", "teams"):
                teacher.post(
                    f"/plans/{plan}/add/", difficulty=2, length=LONGEST_ROUND, format=format_, mode="letters"
                )
                newest = "SELECT max(id) FROM games_stage WHERE competition_id = %s"
                [self.stages[format_]] = database.execute(newest, [plan]).fetchone()
            self.id = teacher.post(f"/plans/{plan}/rehearse/")
            database.execute(MORE_SEATS, {"room": self.id, "pupils": pupils})
            database.execute("DELETE FROM games_seat WHERE room_id = %s AND name NOT LIKE 'W%%'", [self.id])
            [self.key] = database.execute(
                "SELECT screen_key FROM games_room WHERE id = %s", [self.id]
            ).fetchone()

    def command(self, verb, **form):
        token = {"X-CSRFToken": self.teacher.http.cookies["guessgame_csrf"]}
        self.teacher.http.post(f"/console/{self.id}/{verb}/", data=form, headers=token).raise_for_status()


@pytest.mark.parametrize(("pupils", "named", "teams"), [(1, 1, 1), (300, 5, 8)])
def test_every_scene_of_a_race_fits(new_page, live_site, pupils, named, teams):
    lesson, wall = Rehearsal(live_site, pupils), new_page()

    def expect_to_fit(scene):
        for where in at_each_size(wall, SCREENS, f"{scene}-{pupils}"):
            assert not wall.evaluate(MISPLACED, False), where
        wall.set_viewport_size({"width": 1280, "height": 720})

    wall.goto(f"/screen/{lesson.key}/")
    expect(wall.locator("#head-count")).to_have_text(f"{pupils} in the room")
    expect_to_fit("lobby")

    # Forty fill every lane and team, and simulating more would only be slower.
    with live_site.connect() as database:
        database.execute(
            "DELETE FROM games_seat WHERE id IN (SELECT id FROM games_seat WHERE room_id = %s OFFSET 40)",
            [lesson.id],
        )
    lesson.command("start", stage=lesson.stages["race"])
    expect(wall.locator(".seat-lane")).to_have_count(named)
    expect_to_fit("race")
    assert not serious_findings(wall)
    lesson.command("hide-ranks", on="true")
    expect(wall.locator(".seat-lane")).to_have_count(0)
    assert "WWW" not in wall.locator("main").inner_text()
    lesson.command("hide-ranks", on="false")

    lesson.command("end-round", round=1)
    steps = wall.locator(".debrief-step")
    expect(steps.first).to_be_visible()
    for step in range(steps.count()):
        lesson.command("show", round=1, step=step)
        expect(steps.nth(step)).to_be_visible()
        expect(wall.locator(".debrief-step:visible")).to_have_count(1)
        expect_to_fit(f"debrief-{step}")
    lesson.command("show", round=1, podium="true")
    expect(wall.locator("#winner")).to_be_visible()
    expect_to_fit("podium")

    lesson.command("start", stage=lesson.stages["teams"])
    expect(wall.locator(".team-lane")).to_have_count(teams)
    expect_to_fit("teams")
    lesson.command("end")
    expect(wall.get_by_text("Thanks for playing")).to_be_visible()
    expect_to_fit("finale")
