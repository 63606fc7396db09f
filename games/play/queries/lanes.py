"""The few whom a result shows beside its player."""

from typing import NamedTuple

from corpora.machines.registry import MACHINES
from games.play.queries.ghosts import ghosts_of
from games.play.queries.programs import PROGRAM_KEY
from games.play.queries.results import Entrant, Result


class Lane(NamedTuple):
    key: str
    name: str
    points: int

    @property
    def face_path(self) -> str:
        if self.key in MACHINES:
            return MACHINES[self.key].face_path
        return {"you": "faces/you.svg", PROGRAM_KEY: "faces/machine.svg"}.get(self.key, "faces/person.svg")


def lanes_of(result: Result, most: int) -> list[Lane]:
    """Best first. Whoever was raced has a lane, and any left over go to the nearest machines."""
    opponent = None if result.rival else result.attempt.round.opponent
    opponent = PROGRAM_KEY if result.program else opponent
    raced = [*result.pair, *(each for each in result.machines if each.key == opponent)]
    others = [each for each in result.machines if each.key != opponent]
    # A friend who is compared afterwards may have run as a ghost too.
    friend = result.rival and (result.rival.name, result.rival.points)
    lanes = [
        *(_lane(each) for each in raced if each.is_placed),
        *(Lane("ghost", *ghost) for ghost in ghosts_of(result.attempt) if ghost != friend),
        *map(_lane, sorted(others, key=lambda each: abs(each.points - result.you.points))),
    ]
    return sorted(lanes[:most], key=lambda lane: -lane.points)


def _lane(entrant: Entrant) -> Lane:
    return Lane(entrant.key, entrant.name, entrant.points)
