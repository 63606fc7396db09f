"""Where a lesson stands between rounds, and what Back and Next lead to. Read afresh, as plans get edited."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.classroom.scenes.registry import SCENES
from games.classroom.scenes.scene import Scene
from games.models import PlannedRound, PlannedScene, Room, Round
from games.rooms.formats.registry import FORMATS
from games.rooms.queries.debrief_steps import debrief_steps
from games.rooms.queries.rooms import current_round
from games.shared.wording import worded


@dataclass(frozen=True)
class Stop:
    """Something to show or do, with the console's command for it. Its words are in the page's language."""

    title: str
    command: str = "show"
    scene: Scene | None = None
    step: int = 0
    podium: bool = False
    stage: int | None = None
    ask: str = ""


@dataclass(frozen=True)
class Guide:
    after_round: int
    back: Stop | None
    now: Stop
    next: Stop
    scenes: list[Stop]  # All in the plan.


def guide_for(room: Room) -> Guide | None:
    """None while a round is on, and once the lesson has ended."""
    last = current_round(room.pk)
    if room.ended_at or (last and not last.closed_at):
        return None
    planned = list(PlannedScene.objects.filter(plan=room.plan_id, key__in=SCENES))
    places = {
        scene.key: each.after
        for each in planned
        for scene in (SCENES[each.key], SCENES[each.key].sequel)
        if scene
    }
    stops = _after(last, room) if last else [Stop(_("The lobby"))]
    now = _showing(room, stops)
    before_scenes = len(stops)
    if second_step := last and _second_step(last):
        onward = second_step
    else:
        # A host who skips to a later scene carries on from there.
        place = max(_rounds_behind(room), places.get(room.scene, 0))
        stops += [_scene(key) for key, after in places.items() if after == place]
        onward = _round_after(room, place)
    if now not in stops:  # An earlier scene, or one taken out of the plan. Nothing is skipped after it.
        sequel = now.scene and now.scene.sequel
        stops[before_scenes:before_scenes] = [now, _scene(sequel.key)] if sequel else [now]
    at = stops.index(now)
    return Guide(
        last.number if last else 0,
        stops[at - 1] if at else None,
        now,
        [*stops, onward][at + 1],
        [_scene(each.key) for each in planned],
    )


def _podium() -> Stop:
    return Stop(_("The podium"), podium=True)


def _scene(key: str) -> Stop:
    return Stop(worded(SCENES[key].title), scene=SCENES[key], ask=worded(SCENES[key].ask))


def _after(last: Round, room: Room) -> list[Stop]:
    stops = [
        Stop(worded(each.title), step=at, ask=worded(each.ask)) for at, each in enumerate(debrief_steps(last))
    ]
    if FORMATS[last.format].unranked:
        return stops
    is_worth_showing = not room.ranks_hidden and last.attempts.counted().exists()
    return [*stops, _podium()] if is_worth_showing or (room.shows_podium and not room.scene) else stops


def _showing(room: Room, stops: list[Stop]) -> Stop:
    if room.scene in SCENES:
        return _scene(room.scene)
    if room.shows_podium and _podium() in stops:
        return _podium()
    steps = [stop for stop in stops if not stop.podium]
    return steps[min(room.debrief_step, len(steps) - 1)]


def _second_step(last: Round) -> Stop | None:
    wording = FORMATS[last.format].unranked
    if wording and wording.next_step and last.stage_id:
        return Stop(worded(wording.next_step), "start", stage=last.stage_id)
    return None


def _rounds_behind(room: Room) -> int:
    """The place in the plan of the latest round played that is still in it."""
    played = room.rounds.exclude(stage=None).order_by("-number")
    return played.values_list("stage__number", flat=True).first() or 0


def _round_after(room: Room, place: int) -> Stop:
    stage = PlannedRound.objects.filter(plan=room.plan_id, number__gt=place).first()
    if stage is None:
        return Stop(_("End the final") if room.is_final else _("End the lesson"), "end")
    title = _("Start round {number}: {format}")
    return Stop(
        title.format(number=stage.number, format=worded(FORMATS[stage.format].name)), "start", stage=stage.pk
    )
