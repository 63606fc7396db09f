"""Everything that the site holds about one player, for that player."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import F, Q

from games.accounts.models import Player, Pupil
from games.arena.queries.entries import arena_data
from games.leagues.queries.personal import league_data
from games.lms.queries.personal import lms_data
from games.models import Attempt, ExitAnswer, Exposure, Guess, League, Rating, Room, Seat, Vote
from games.play.queries.ladder import beaten
from games.rules.registry import MODES
from games.sentences.queries import sentences_of

# Allow-lists. A passage's id or title would let an open round be looked up.
_ROUND_FIELDS = ("day", "started_at", "closed_at", "daily", "ranked", "held")
_RESULT_FIELDS = ("symbols", "score", "costs", "par")
_GUESS_FIELDS = ("seq", "position", "kind", "value", "confidence_percent", "made_at")


@dataclass(frozen=True)
class History:
    rounds: int
    rooms: int
    classes: int
    sentences: int = 0
    leagues: int = 0

    def __bool__(self) -> bool:
        return bool(self.rounds or self.rooms or self.classes or self.sentences or self.leagues)


def history_of(player_id: int) -> History:
    return History(
        rounds=Attempt.objects.filter(player=player_id, guess_count__gt=0).count(),
        rooms=Seat.objects.filter(player=player_id).count(),
        classes=Pupil.objects.filter(player=player_id).count(),
        sentences=sentences_of(player_id).count(),
        leagues=League.objects.filter(Q(owner=player_id) | Q(entrants__player=player_id)).distinct().count(),
    )


def personal_data(player: Player) -> dict[str, Any]:
    ratings = Rating.objects.filter(player=player).order_by("mode", "period")
    votes = Vote.objects.filter(seat__player=player).order_by("made_at")
    return {
        "name": player.name,
        "created_at": player.created_at,
        "registered_at": player.registered_at,
        "last_signed_in_at": player.last_login,
        "may_be_ghost": player.may_be_ghost,
        "machines_beaten": {key: beaten(player.pk, mode) for key, mode in MODES.items()},
        "passages_seen": Exposure.objects.filter(player=player).count(),
        "ratings": list(ratings.values("mode", "language", "period", "rating", "rounds", "symbols")),
        "seats": list(Seat.objects.filter(player=player).values("name", "team", room_code=F("room__code"))),
        "hosted_rooms": list(Room.objects.filter(host=player).values("code", "created_at")),
        # Not the labels, which are the teacher's own notes.
        "classes": list(player.enrolments.values_list("school_class__name", flat=True)),
        "class_teams": list(player.enrolments.exclude(team=None).values("school_class__name", "team")),
        "classes_taught": list(player.taught_classes.values("name", "created_at")),
        "votes": list(votes.values("round__number", "position", "value", "made_at", "seat__room__code")),
        "exit_answers": [
            {
                "question": each.question.text,
                "answer": each.question.choices[each.choice],
                "made_at": each.made_at,
            }
            for each in ExitAnswer.objects.filter(seat__player=player).select_related("question")
        ],
        "sentences_set": list(
            sentences_of(player.pk).values(
                "code", "set_at", opening=F("passage__lead_in"), text=F("passage__printed_text")
            )
        ),
        "leagues": league_data(player),
        "arena_entries": arena_data(player.pk),
        "lms": lms_data(player),
        "rounds": _rounds(player),
    }


def _rounds(player: Player) -> list[dict[str, Any]]:
    guesses = defaultdict(list)
    made = Guess.objects.filter(attempt__player=player).order_by("seq")
    for attempt_id, *values in made.values_list("attempt", *_GUESS_FIELDS):
        guesses[attempt_id].append(dict(zip(_GUESS_FIELDS, values, strict=True)))
    attempts = player.attempts.select_related("round__passage__corpus", "round__room").order_by("started_at")
    in_play = {each.round.passage_id for each in attempts if not each.closed_at or each.text_withheld}
    return [
        {
            "mode": attempt.round.mode,
            "format": attempt.round.format,
            "room_code": attempt.round.room.code if attempt.round.room else None,
            **{field: attempt.serializable_value(field) for field in _ROUND_FIELDS + _RESULT_FIELDS},
            "passage": None if attempt.script or attempt.round.passage_id in in_play else _passage(attempt),
            "guesses": guesses[attempt.pk],
        }
        for attempt in attempts
    ]


def _passage(attempt: Attempt) -> dict[str, str]:
    passage = attempt.round.passage
    return {
        "title": passage.title,
        "author": passage.author,
        "source": passage.shown_source,
        "licence": passage.shown_licence,
        "lead_in": passage.lead_in,
        "text": passage.printed_text,
    }
