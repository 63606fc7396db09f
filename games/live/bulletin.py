"""The `room` message, field by field for each kind of viewer. What seats share is serialised once.

So the game's own words in it are English, and each page's scripts translate them.
"""

from collections import Counter
from functools import cached_property
from statistics import fmean
from typing import Literal

from corpora.errors import Refusal
from games.live.outgoing import Message, encode, error, last_turn, rounded, scores
from games.models import PlannedRound, Round
from games.rooms.formats.registry import FORMATS
from games.rooms.queries.ballots import Ballot
from games.rooms.queries.room_view import Phase, RoomView
from games.rooms.queries.standings import Standing
from games.rules.registry import MODES
from games.rules.voting import order_of_guesses
from games.scoring.race import places_shown

Viewer = int | Literal["host", "screen"]  # A number is a seat's id.

FRIENDS_SENT = 12
LEADERS_IN_PLAY = 5
PROJECTED_NAMES = 60
TALLY_BARS = 6
SEAT_GONE = Refusal("Your seat has been removed, or moved to another device.", code="not_found")


class Bulletin:
    def __init__(self, view: RoomView) -> None:
        self.view = view
        self._by_seat = {row.seat_id: row for row in view.standings}
        self._shows_ranks = not view.room.ranks_hidden
        self._host_id = view.room.host_id
        self._for_all = self._public()
        self._opening = encode(self._for_all).removesuffix("}")

    def knows(self, viewer: Viewer, player_id: int | None) -> bool:
        """False for a seat that is new, removed, or has moved to another device."""
        return isinstance(viewer, str) or (
            viewer in self._by_seat and self._by_seat[viewer].player_id == player_id
        )

    @cached_property
    def seats_by_player(self) -> dict[int | None, int]:
        return {row.player_id: row.seat_id for row in self.view.standings}

    def message_for(self, viewer: Viewer, player_id: int | None) -> str:
        if isinstance(viewer, str):
            return self._for_host if viewer == "host" else self._for_screen
        if not self.knows(viewer, player_id):
            return encode(error(SEAT_GONE))
        return f'{self._opening},"you":{encode(self._own(self._by_seat[viewer]))}}}'

    def is_news_to(self, viewer: Viewer, since: "Bulletin | None") -> bool:
        if since is None or since._opening != self._opening or since._moments != self._moments:
            return True
        if isinstance(viewer, str):
            return since._overseen != self._overseen
        before, now = since._by_seat.get(viewer), self._by_seat.get(viewer)
        if before is None or now is None or before == now:
            return before != now
        return _seating(before) != _seating(now) or since._own_standing(before) != self._own_standing(now)

    def is_urgent_to(self, seat_id: int, since: "Bulletin") -> bool:
        """Whether more has changed than counts and standings."""
        if since._scene != self._scene:
            return True
        before, now = since._by_seat.get(seat_id), self._by_seat.get(seat_id)
        return not (before and now) or _seating(before) != _seating(now)

    @cached_property
    def _scene(self) -> str:
        fields = ("room", "phase", "paused", "ranks_hidden", "round", "ballot", "scene", "page_language")
        return repr([self._moments, *(self._for_all[field] for field in fields)])

    @cached_property
    def _moments(self) -> tuple[object, ...]:
        """What sets a page's countdowns and controls, though it is not sent as it is."""
        view = self.view
        deadline = view.round and view.round.deadline
        return deadline, view.ballot_closes_at, view.room.stopped_for, view.stand_in_seat_id

    @cached_property
    def _overseen(self) -> tuple[object, ...]:
        return self.view.seats, self._voted, self._plan

    @cached_property
    def _plan(self) -> Message:
        return {
            "stages": [_stage(stage) for stage in self.view.stages],
            "scenes": [{"key": scene.key, "after": scene.after} for scene in self.view.scenes],
        }

    def _leaders(self) -> tuple[Standing, ...]:
        view = self.view
        if view.phase is Phase.LOBBY:
            # A lesson's names are on its projector. Sending them to a whole hall would swamp it as it joins.
            return view.standings[-FRIENDS_SENT:] if view.room.is_among_friends else ()
        if view.room.is_among_friends:
            return view.standings[:FRIENDS_SENT]
        if not self._shows_ranks:
            return ()
        shown = places_shown([row.place for row in view.standings if row.place])
        return view.standings[: min(shown, LEADERS_IN_PLAY if view.phase is Phase.PLAYING else FRIENDS_SENT)]

    def _public(self) -> Message:
        view, room, shown = self.view, self.view.room, self._leaders()
        last_place = shown[-1].place if shown else None
        more_tied = sum(row.place == last_place for row in view.standings[len(shown) :]) if last_place else 0
        return {
            "type": "room",
            "room": room.code,
            "version": room.version,
            "phase": view.phase,
            "paused": room.paused_at is not None,
            "ranks_hidden": room.ranks_hidden,
            "scene": room.scene or None,
            "page_language": room.page_language or None,
            "round": view.round and _round(view.round),
            "machine": _machine(view),
            "has_winner": view.has_winner and self._shows_ranks,
            "want_rematch": sum(row.wants_rematch for row in view.standings) if room.is_among_friends else 0,
            "players": len(view.standings),
            "finished": sum(row.closed for row in view.standings),
            "standings": [self._standing(row) for row in shown],
            "more_tied": more_tied,
            "teams": [
                {**team._asdict(), "figure": rounded(team.figure)} for team in view.teams if self._shows_ranks
            ],
            "ballot": view.ballot and _ballot(view.ballot),
        }

    @property
    def _voted(self) -> int:
        return len(self.view.ballot.votes.keys() & self._by_seat.keys()) if self.view.ballot else 0

    @property
    def _ballot_seconds(self) -> float | None:
        closes_at = self.view.ballot_closes_at
        return rounded(self.view.seconds_until(closes_at)) if closes_at else None

    @property
    def _overview(self) -> Message:
        """Progress with no names on it, and no text."""
        view = self.view
        return {
            **self._for_all,
            "locked": view.room.locked,
            "shows_podium": view.room.shows_podium,
            "debrief_step": view.room.debrief_step,
            "seconds_left": rounded(view.seconds_left()),
            "positions": sorted(row.position for row in view.standings if row.attempt_id),
            "voted": self._voted,
            "ballot_seconds": self._ballot_seconds,
        }

    @property
    def _for_screen(self) -> str:
        shown = {
            **self._overview,
            "class_lead": _class_lead(self.view),
            "team_progress": _team_progress(self.view),
        }
        if self.view.phase is not Phase.LOBBY:
            return encode(shown)
        newest = [self._standing(row) for row in self.view.standings[-PROJECTED_NAMES:]]
        return encode({**shown, "standings": newest})

    @property
    def _for_host(self) -> str:
        view = self.view
        return encode(
            {
                **self._overview,
                "stage": view.round and view.round.stage_id,
                **self._plan,
                "added_minutes": view.round.added_minutes if view.round else 0,
                "seats": [self._hosted(row) for row in view.seats if not row.removed],
                "removed": [self._hosted(row) for row in view.seats if row.removed],
            }
        )

    def _hosted(self, row: Standing) -> Message:
        return {
            **self._standing(row),
            "label": row.label,
            "extra_seconds": row.extra_seconds,
            "move_code": row.move_code,
            "empty": not row.is_held,
        }

    def _standing(self, row: Standing) -> Message:
        return {
            "seat": row.seat_id,
            "name": row.name,
            "host": row.player_id is not None and row.player_id == self._host_id,
            "team": self.view.team_of(row),
            "place": row.place,
            "position": row.position,
            "closed": row.closed,
            "score": rounded(row.score) if row.guess_count else None,
            "lead_bits": rounded(row.lead_bits),
            "points": row.points,
            "lead_points": row.lead_points,
            "wants_rematch": row.wants_rematch,
        }

    def _own_standing(self, row: Standing) -> Message:
        return {
            **self._standing(row),
            "place": row.place if self._shows_ranks else None,
            "in_class": row.is_in_class,
        }

    def _own(self, row: Standing) -> Message:
        ballot = self.view.ballot
        return {
            **self._own_standing(row),
            "stands_in": row.seat_id == self.view.stand_in_seat_id,
            "attempt": row.attempt_id,
            # A span and not a time, since a phone's clock may be wrong.
            "seconds_left": rounded(self.view.seconds_left(row.extra_seconds)),
            "ballot_seconds": self._ballot_seconds,
            "vote": ballot and ballot.votes.get(row.seat_id),
            "last_vote": ballot and ballot.last_votes.get(row.seat_id),
        }


def _seating(row: Standing) -> tuple[object, ...]:
    return row.player_id, row.name, row.attempt_id, row.extra_seconds, row.closed


def _round(round_: Round) -> Message:
    wording = FORMATS[round_.format].unranked
    shown = {name: getattr(round_, name) for name in ("number", "mode", "format", "length")}
    return {**shown, "unranked": wording and wording._asdict()}


def _machine(view: RoomView) -> Message | None:
    """Its total would say how hard the rest of the passage is, so that waits for the round's end."""
    if view.puzzle is None or view.round is None:
        return None
    machine, is_final = view.puzzle.opponent, view.round.closed_at and not view.ballot
    points = view.puzzle.opponent_points[-1] if is_final else None
    return {"key": machine.key, "name": machine.name, "face": machine.face, "points": points}


def _class_lead(view: RoomView) -> Message:
    leads = [row.lead_points for row in view.standings if row.lead_points is not None]
    mean = round(fmean(leads)) if leads else None
    return {"started": len(leads), "ahead": sum(lead > 0 for lead in leads), "lead_points": mean}


def _team_progress(view: RoomView) -> list[Message]:
    """Every team, whether or not it has started."""
    rows = view.standings if view.format.ranks_teams else ()
    members = [(team, row.closed) for row in rows if (team := view.team_of(row))]
    sizes, finished = Counter(team for team, _ in members), Counter(team for team, done in members if done)
    return [{"name": team, "players": sizes[team], "finished": finished[team]} for team in sorted(sizes)]


def _stage(stage: PlannedRound) -> Message:
    return {
        "id": stage.pk,
        "name": f"{stage.number}. {FORMATS[stage.format].name} · {MODES[stage.mode].name}",
        **{name: getattr(stage, name) for name in ("number", "format", "mode")},
    }


def _ballot(ballot: Ballot) -> Message:
    """Only what the room has finished guessing. Votes on the open symbol stay secret, or they would herd."""
    puzzle, state, game = ballot.puzzle, ballot.state, ballot.puzzle.game
    tally = Counter(ballot.last_votes.values())
    leading = order_of_guesses(tally.elements(), game.language)[:TALLY_BARS]
    bars = [symbol for symbol in leading if tally[symbol]]
    if state.turns and (answer := state.turns[-1].answer) not in bars:
        bars[TALLY_BARS - 1 :] = [answer]
    return {
        "lead_in": puzzle.lead_in,
        "model_written": puzzle.is_model_written,
        "language": game.language.code,
        "keyboard": game.language.keyboard_rows,
        "opponent": puzzle.opponent.name,
        "opponent_key": puzzle.opponent.key,
        "opponent_face": puzzle.opponent.face,
        "tiles": [(turn.answer, game.mode.mark(turn), game.mode.heat(turn)) for turn in state.turns],
        "last": last_turn(puzzle, state) if state.turns else None,
        "tally": [(symbol, tally[symbol]) for symbol in bars],
        **scores(puzzle, state),
    }
