"""What is drawn when nobody names a text. Play, the daily, rooms, plans and the lab all ask here."""

from django.db.models import Case, Expression, F, Q, When
from django.db.models.functions import MD5

from corpora.models import Corpus, Passage
from corpora.shelves import SHELVES
from corpora.text.merit import BEST

_HARD = Q(difficulty=Passage.Difficulty.HARD)
_OLD = Q(corpus__origin=Corpus.Origin.STARTER)
ONLY_WHEN_ASKED_FOR = (_OLD & _HARD) | Q(
    corpus__shelf__in=[key for key, shelf in SHELVES.items() if not shelf.is_drawn_by_default]
)
# Only the operator can have moved an import's passage out of the open pool.
_PICKED_BY_OPERATOR = Q(corpus__origin="") & ~Q(pool=Passage.Pool.OPEN)

# Within one rank of `best_first`.
BY_MERIT = (Case(When(_HARD, then=1), default=0), F("merit").desc())
# Mixes the texts, and gives the same order each time.
SHUFFLED = (MD5("lead_in"), "pk")


def best_first(after: Passage | None = None, in_turn: bool = True) -> Expression:
    """For ordering: the library; then originals and the plainest old passages, in turn; then the rest.

    `after` is the passage that was drawn last. With none, it is the originals' turn.
    """
    return best_in_turn(bool(after and after.is_model_written), in_turn)


def best_in_turn(originals_wait: bool, in_turn: bool = True) -> Expression:
    return Case(
        When(Q(corpus__origin=Corpus.Origin.LIBRARY) | _PICKED_BY_OPERATOR, then=0),
        When(corpus__origin=Corpus.Origin.ORIGINAL, then=1 + (in_turn and originals_wait)),
        When(_OLD & ~_HARD, merit=BEST, then=1 + (in_turn and not originals_wait)),
        When(_OLD & ~_HARD, stands_alone=True, merit__gt=0, then=3),
        default=4,
    )
