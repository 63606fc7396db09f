"""Choosing what to play next."""

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from corpora.drawing import BY_MERIT, best_first
from corpora.models import Corpus, MachinePlay, Passage
from corpora.queries import drawn_passages, open_passages, played_by_model
from games.models import Attempt, Exposure, PlannedRound, Room, Round
from games.play.queries.attempts import DEALT_BY_PLAY, own_attempts
from games.rules.mode import Mode
from games.rules.registry import MODES

_PREFERENCE = (*BY_MERIT, played_by_model().desc(), "difficulty", "?")


def unseen_ranked_passage(player_id: int, mode_key: str, language_code: str) -> Passage | None:
    """Among the best, preferably one that others have played, so that its par means something."""
    has_par = Attempt.objects.filter(
        round__passage=OuterRef("pk"), round__mode=mode_key, sets_par=True, held=False
    )
    seen = Exposure.objects.filter(player=player_id, passage=OuterRef("pk"))
    unseen = drawn_passages(Passage.Pool.RANKED, language_code).exclude(Exists(seen))
    return unseen.order_by(best_first(_last_dealt(player_id)), Exists(has_par).desc(), *_PREFERENCE).first()


def unreserved(passages: QuerySet[Passage]) -> QuerySet[Passage]:
    """Less those that a plan has yet to play, or is playing. Whatever else shows a passage asks this."""
    taught = Round.objects.filter(stage=OuterRef("pk"), passage=OuterRef("passage"))
    planned = PlannedRound.objects.filter(
        ~Exists(taught.exclude(room__kind__in=Room.SIMULATED)), passage__isnull=False
    )
    # All of a lesson's, since the codec's texts are still secret after its first round.
    in_play = Round.objects.filter(
        Q(room__plan__isnull=False, closed_at=None) | Q(room__kind__in=Room.TAUGHT, room__ended_at=None)
    )
    sent = in_play.exclude(messages=[]).values_list("messages", flat=True)
    return (
        passages.exclude(pk__in=planned.values("passage"))
        .exclude(pk__in=in_play.values("passage"))
        .exclude(pk__in=[message["passage_id"] for messages in sent for message in messages])
    )


def practice_passage(player_id: int, language_code: str) -> Passage | None:
    passages = drawn_passages(Passage.Pool.OPEN, language_code)
    return _least_seen(passages, Q(exposures__player=player_id), _last_dealt(player_id))


def chosen_passage(player_id: int, passages: QuerySet[Passage], mode: Mode) -> Passage | None:
    """From those of a text or a shelf."""
    return _least_seen(passages.filter(suited_to(mode)), Q(exposures__player=player_id))


def room_passage(
    room: Room, mode: Mode, language_code: str, shelf_key: str, previous: Round | None
) -> Passage | None:
    passages = drawn_passages(Passage.Pool.OPEN, language_code, shelf_key).filter(suited_to(mode))
    seen_by = Q(exposures__player__in=room.seats.values("player"))
    return _least_seen(passages, seen_by, previous.passage if previous else None)


def positions_played(passage: Passage, mode: Mode, symbols_wanted: int) -> int:
    """A passage written by hand may end sooner than a round would."""
    return min(mode.positions(symbols_wanted), len(mode.questions(passage.text, passage.word_bits)))


def _least_seen(passages: QuerySet[Passage], seen_by: Q, after: Passage | None = None) -> Passage | None:
    free = unreserved(passages).alias(seen=Count("exposures", filter=seen_by))
    return free.order_by("seen", best_first(after), *_PREFERENCE).first()


def _last_dealt(player_id: int) -> Passage | None:
    dealt = (
        own_attempts(player_id).filter(DEALT_BY_PLAY).unscripted().select_related("round__passage__corpus")
    )
    latest = dealt.order_by("-started_at").first()
    return latest.round.passage if latest else None


def suited_to(mode: Mode) -> Exists:
    """For filtering passages. A mode needs at least its weakest machine."""
    return Exists(MachinePlay.objects.filter(passage=OuterRef("pk"), machine=next(iter(mode.machines))))


def modes_of(corpus: Corpus) -> list[Mode]:
    return [mode for mode in MODES.values() if open_passages(corpus).filter(suited_to(mode)).exists()]
