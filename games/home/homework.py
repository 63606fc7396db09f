"""What a pupil has still to do. Their class's page lists the rest."""

from django.db.models import Max
from django.utils import timezone

from games.accounts.models import Pupil
from games.classroom.queries.homework import Homework, homework_in, homework_rooms, own_progress


def homework_to_do(player_id: int) -> list[Homework]:
    """Soonest first. Closed homework, which piles up over a year, is never loaded."""
    classes = Pupil.objects.filter(player=player_id).values("school_class")
    rooms = homework_rooms().filter(plan__school_class__in=classes).alias(due=Max("rounds__deadline"))
    still_open = map(homework_in, rooms.filter(due__gte=timezone.now()).order_by("due"))
    return [homework for homework in still_open if not own_progress(homework, player_id).is_complete]
