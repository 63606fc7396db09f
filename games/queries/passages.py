"""Choosing what to play next."""

from django.db.models import Count, Exists, OuterRef, Q

from corpora.models import Passage
from corpora.queries import playable_passages, played_by_model
from games.models import Attempt, Exposure, Room

_PREFERENCE = (played_by_model().desc(), "difficulty", "?")


def unseen_ranked_passage(player_id: int, mode_key: str, language_code: str) -> Passage | None:
    """Preferably one that others have played, so that its par means something."""
    has_par = Attempt.objects.filter(
        round__passage=OuterRef("pk"), round__mode=mode_key, sets_par=True, held=False
    )
    seen = Exposure.objects.filter(player=player_id, passage=OuterRef("pk"))
    unseen = playable_passages(Passage.Pool.RANKED, language_code).exclude(Exists(seen))
    return unseen.order_by(Exists(has_par).desc(), *_PREFERENCE).first()


def practice_passage(player_id: int, language_code: str) -> Passage | None:
    return _least_seen_open_passage(Q(exposures__player=player_id), language_code)


def room_passage(room: Room, language_code: str) -> Passage | None:
    return _least_seen_open_passage(Q(exposures__player__in=room.seats.values("player")), language_code)


def _least_seen_open_passage(seen_by: Q, language_code: str) -> Passage | None:
    passages = playable_passages(Passage.Pool.OPEN, language_code)
    return passages.alias(seen=Count("exposures", filter=seen_by)).order_by("seen", *_PREFERENCE).first()
