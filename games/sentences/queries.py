"""Set sentences, and how everyone did on one."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import Count, F, Q, QuerySet
from django.utils.translation import gettext as _

from corpora.machines.registry import MACHINES, SIMPLEST_MACHINE
from corpora.models import Passage
from corpora.queries import ModelStatus, missing_play_status
from games.models import Attempt, Sentence
from games.play.queries.attempts import own_attempts
from games.play.queries.challenges import UNNAMED
from games.play.queries.lanes import Lane
from games.play.queries.rounds import played_passage, points_of
from games.play.queries.strangers import hidden_from
from games.rules.registry import DEFAULT_MODE
from games.shared.wording import worded

MOST_FRIENDS_SHOWN = 100


@dataclass(frozen=True)
class Standings:
    lanes: list[Lane]  # Best first.
    finished: int
    playing: int
    skipped: int
    model_status: ModelStatus | None

    @property
    def is_cut_short(self) -> bool:
        return self.finished > MOST_FRIENDS_SHOWN


def standing_sentences() -> QuerySet[Sentence]:
    """Those that have not been removed."""
    return Sentence.objects.exclude(passage=None).select_related("author", "passage__corpus")


def sentences_of(author_id: int) -> QuerySet[Sentence]:
    """Latest first, each with how many have `finished` it."""
    is_whole = Q(attempts__closed_at__isnull=False, attempts__charged_symbols=0)
    finished = Count("attempts__player", is_whole & ~Q(attempts__player=F("author")), distinct=True)
    return standing_sentences().filter(author=author_id).annotate(finished=finished).order_by("-set_at")


def attempt_at(sentence: Sentence, player_id: int) -> Attempt | None:
    """The first, since a guest who signs in may bring another."""
    return own_attempts(player_id).filter(sentence=sentence).order_by("started_at").first()


def removed_with(attempt_id: UUID) -> Sentence | None:
    return Sentence.objects.filter(passage=None, last_points__has_key=str(attempt_id)).first()


def standings_of(sentence: Sentence, passage: Passage, viewer_id: int) -> Standings:
    # A guest who played it may since have signed in as its author, or as another who played it.
    friends = sentence.attempts.exclude(player=sentence.author_id)
    firsts = friends.order_by("player", "started_at").distinct("player").values("pk")
    attempts = Attempt.objects.filter(pk__in=firsts)
    whole = attempts.filter(closed_at__isnull=False, charged_symbols=0)
    best = whole.select_related("player", "round__passage__corpus").order_by("score", "closed_at")
    played = played_passage(passage)
    puzzle = played.puzzle(DEFAULT_MODE, SIMPLEST_MACHINE, len(passage.text))
    machines = [
        Lane(key, worded(MACHINES[key].name), puzzle.game.running_points(turns)[-1])
        for key, turns in puzzle.machine_turns.items()
    ]
    return Standings(
        sorted(
            [*_lanes(list(best[:MOST_FRIENDS_SHOWN]), viewer_id), *machines], key=lambda lane: -lane.points
        ),
        finished=whole.count(),
        playing=attempts.filter(closed_at=None).count(),
        skipped=attempts.filter(charged_symbols__gt=0).count(),
        model_status=missing_play_status(played.language, played.of_symbols),
    )


def _lanes(attempts: list[Attempt], viewer_id: int) -> list[Lane]:
    hidden = hidden_from(viewer_id, [attempt.player_id for attempt in attempts])

    def lane(attempt: Attempt) -> Lane:
        if attempt.player_id == viewer_id:
            return Lane("you", _("You"), points_of(attempt))
        name = attempt.player.name if attempt.player and attempt.player_id not in hidden else str(UNNAMED)
        return Lane("friend", name, points_of(attempt))

    return [lane(attempt) for attempt in attempts]
