"""Rounds of a known worth to a league."""

from django.utils import timezone

from corpora.models import Passage
from games.models import Attempt, Par, Round
from games.scoring.league import PAR_POINTS, POINTS_A_BIT
from tests.support.world import make_passage

PAR_SCORE, SYMBOLS = 2.0, 60


def earn(player_id, points, mode="letters", **fields):
    """A ranked round, finished now."""
    passage = Passage.objects.filter(pool="ranked").order_by("pk").first() or make_passage()
    Passage.objects.filter(pk=passage.pk).update(is_used=True)
    game = {"passage": passage, "mode": mode, "length": SYMBOLS, "rules_version": 1}
    level = {"symbols": SYMBOLS, "costs": [PAR_SCORE] * SYMBOLS, "bits": PAR_SCORE * SYMBOLS}
    par, _ = Par.objects.get_or_create(**game, guess_cap=99, defaults=level)
    score = PAR_SCORE - (points - PAR_POINTS) / POINTS_A_BIT
    finished = {"ranked": True, "closed_at": timezone.now(), "score": score, "game_par": par}
    return Attempt.objects.create(
        round=Round.objects.create(**game, opponent="markov"),
        player_id=player_id,
        first_sight=True,
        day=timezone.localdate(),
        costs=[score] * SYMBOLS,
        **finished | fields,
    )
