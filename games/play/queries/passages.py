"""Choosing what to play next."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from django.db.models import Count, Exists, OrderBy, OuterRef, Q, QuerySet, Subquery

from corpora.drawing import BY_MERIT, best_first, best_in_turn
from corpora.machines.registry import LANGUAGE_MODELS
from corpora.models import Corpus, MachinePlay, Passage
from corpora.prepared import Prepared, PreparedValues, any_of
from corpora.queries import drawn_passages, open_passages, played_by_model
from corpora.text.languages import ENGLISH, LANGUAGES, Language
from games.models import Exposure, Par, PlannedRound, Room, Round
from games.play.queries.attempts import DEALT_BY_PLAY, own_attempts
from games.rules.mode import Mode
from games.rules.registry import DEFAULT_MODE, MODES


def _preference() -> tuple[Any, ...]:
    """Made afresh, since Django renames the tables inside an ordering that a subquery uses."""
    return (*BY_MERIT, played_by_model().desc(), "difficulty", "?")


def unseen_ranked_passage(
    player_id: int, mode_key: str, language_code: str, rungs: Sequence[str] = ()
) -> Passage | None:
    """Among the best that the next rung has played, preferably one whose par means something."""
    last = _last_dealt(player_id)
    after_original = bool(last and last.is_model_written)
    return _best_ranked.first(
        player_id, mode_key, language_code=language_code, rungs=tuple(rungs), after_original=after_original
    )


@Prepared
def _best_ranked(
    player_id: int, mode_key: str, *, language_code: str, rungs: Sequence[str], after_original: bool
) -> QuerySet[Passage]:
    has_par = Exists(Par.objects.filter(passage=OuterRef("pk"), mode=mode_key, players__gt=0))
    order = (*_meeting(rungs), best_in_turn(after_original), has_par.desc(), *_preference())
    # Only ids are sorted.
    best = _unseen(Passage.Pool.RANKED, language_code, player_id).order_by(*order).values("pk")[:1]
    return Passage.objects.filter(pk=Subquery(best))


def can_be_dealt_against(machine_key: str, player_id: int | None) -> bool:
    """Whether the machine has played one of the passages that Play would next choose among."""
    if not _any_play_by(machine_key=machine_key):
        return False
    if (has_played := _has_played_ranked.first(player_id, machine_key=machine_key)) is not None:
        return has_played
    practice = _unseen(Passage.Pool.OPEN, ENGLISH.code, player_id)
    return unreserved(practice).filter(_played_by(machine_key)).exists()


@PreparedValues
def _has_played_ranked(player_id: int | None, *, machine_key: str) -> QuerySet[Any, bool]:
    """No row if the player has seen every ranked passage."""
    ranked = _unseen(Passage.Pool.RANKED, ENGLISH.code, player_id)
    return ranked.values_list(Exists(ranked.filter(_played_by(machine_key))), flat=True)[:1]


@PreparedValues
def _any_play_by(*, machine_key: str) -> QuerySet[Any, Any]:
    return any_of(MachinePlay.objects.filter(machine=machine_key))


def _unseen(pool: str, language_code: str, player_id: int | None) -> QuerySet[Passage]:
    passages = drawn_passages(pool, language_code)
    if player_id is None:
        return passages
    return passages.exclude(Exists(Exposure.objects.filter(player=player_id, passage=OuterRef("pk"))))


def _played_by(machine_key: str) -> Exists:
    return Exists(MachinePlay.objects.filter(passage=OuterRef("pk"), machine=machine_key))


def _meeting(rungs: Sequence[str]) -> list[OrderBy]:
    """For ordering. Only a language model leaves passages unplayed, so any other next rung is met anyway."""
    models = {model.key for model in LANGUAGE_MODELS}
    return [_played_by(key).desc() for key in takewhile(models.__contains__, rungs)]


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


def practice_passage(
    player_id: int, language_code: str, rungs: Sequence[str] = (), mode: Mode = DEFAULT_MODE
) -> Passage | None:
    passages = drawn_passages(Passage.Pool.OPEN, language_code).filter(suited_to(mode))
    return _least_seen(passages, Q(exposures__player=player_id), _last_dealt(player_id), rungs)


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


def _least_seen(
    passages: QuerySet[Passage], seen_by: Q, after: Passage | None = None, rungs: Sequence[str] = ()
) -> Passage | None:
    free = unreserved(passages).alias(seen=Count("exposures", filter=seen_by))
    return free.order_by("seen", *_meeting(rungs), best_first(after), *_preference()).first()


def _last_dealt(player_id: int) -> Passage | None:
    passage_id = _last_dealt_id.first(player_id)
    return Passage.objects.select_related("corpus").get(pk=passage_id) if passage_id else None


@PreparedValues
def _last_dealt_id(player_id: int) -> QuerySet[Any, int]:
    dealt = own_attempts(player_id).filter(DEALT_BY_PLAY).unscripted().order_by("-started_at")
    return dealt.values_list("round__passage", flat=True)[:1]


@PreparedValues
def machines_that_played(passage_id: int) -> QuerySet[Any, str]:
    return MachinePlay.objects.filter(passage=passage_id).values_list("machine", flat=True)


def suited_to(mode: Mode) -> Exists:
    """For filtering passages. A mode needs at least its weakest machine."""
    return _played_by(next(iter(mode.machines)))


def modes_of(corpus: Corpus) -> list[Mode]:
    return [mode for mode in MODES.values() if open_passages(corpus).filter(suited_to(mode)).exists()]


def _modes_dealt_in(language_code: str) -> list[Mode]:
    passages = drawn_passages(Passage.Pool.OPEN, language_code)
    return [mode for mode in MODES.values() if passages.filter(suited_to(mode)).exists()]


def languages_dealt(page_language: str) -> dict[Mode, Language]:
    """What Play deals in each mode: the page's language if the site has text for it, or else English."""
    own = LANGUAGES.get(page_language, ENGLISH)
    stocked = [] if own is ENGLISH else _modes_dealt_in(own.code)
    return {mode: own if mode in stocked else ENGLISH for mode in MODES.values()}
