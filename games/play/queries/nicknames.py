"""What a class calls a pupil."""

from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce

from games.models import Seat


def latest_nickname() -> Coalesce:
    """A pupil goes by the name that their classmates last saw."""
    seats = Seat.objects.filter(pupil=OuterRef("pk"), removed=False).order_by("-pk")
    return Coalesce(Subquery(seats.values("name")[:1]), "player__name")
