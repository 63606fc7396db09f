"""A format that the product has never heard of needs only its class and a place in the registry."""

from io import BytesIO

import pytest
from openpyxl import load_workbook

from games.classroom.queries.reports import room_report
from games.rooms.formats.format import Format
from games.rooms.formats.registry import FORMATS
from tests.support.lesson import Lesson
from tests.support.teacher import ROUND, submit
from tests.support.world import TEXT, make_passage


class Pairs(Format):
    key = "pairs"
    name = "Pairs"
    summary = "Each plays alone, and pairs are ranked by their mean."
    ranks_teams = True

    def deal(self, round_, seats):
        dealt = round_.attempts.count()
        super().deal(round_, seats)
        attempts = list(round_.attempts.filter(seat__in=seats).order_by("seat"))
        for number, attempt in enumerate(attempts, start=dealt):
            attempt.half = number // 2
        round_.attempts.bulk_update(attempts, ["half"])

    def team_name(self, team, half):
        return None if half is None else f"Pair {half + 1}"


def test_a_new_format_is_planned_played_projected_and_reported(monkeypatch):
    monkeypatch.setitem(FORMATS, Pairs.key, Pairs())
    lesson = Lesson()
    teacher, pupils = lesson.teacher, [lesson.admit() for _ in range(3)]
    lesson.start(*pupils, format="teams")
    pupils[0].type_out(TEXT[:12])
    lesson.command("end-round", round=1)

    make_passage("open")
    plan_page = submit(teacher, "add-stage", lesson.plan.pk, **ROUND | {"format": "pairs"})
    assert Pairs.summary in plan_page.text
    stage = lesson.console["stages"][-1]
    assert stage["name"] == "2. Pairs · Letters"
    lesson.command("start", stage=stage["id"])
    pupils.append(lesson.admit())
    text = lesson.plan.stages.last().passage.text[: ROUND["length"]]
    for pupil, miss_every in zip(pupils, (2, 2, 0, 0), strict=True):
        pupil.sit_down(lesson.room)
        pupil.type_out(text, miss_every)
    lesson.command("end-round", round=2)

    own_teams = [pupil.watch(lesson.room)["you"]["team"] for pupil in pupils]
    assert own_teams == ["Pair 1", "Pair 1", "Pair 2", "Pair 2"]
    teams = lesson.projector["teams"]
    assert [(team["name"], team["players"]) for team in teams] == [("Pair 2", 2), ("Pair 1", 2)]
    assert teacher.http.get(f"/screen/{lesson.room.screen_key}/debrief/").status_code == 200

    in_teams, in_pairs = room_report(lesson.room).rounds
    assert [name for name, _ in in_teams.team_scores] == ["Ampersands"]
    assert in_pairs.team_scores == [(team["name"], pytest.approx(team["figure"], abs=0.01)) for team in teams]
    assert "2. Pairs" in teacher.http.get(f"/reports/{lesson.room.pk}/").text
    workbook = load_workbook(BytesIO(teacher.http.get(f"/reports/{lesson.room.pk}/workbook/").getvalue()))
    assert {"Pairs", "Pair 1"} <= {cell for sheet in workbook for row in sheet.values for cell in row}
