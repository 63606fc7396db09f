"""What a whole room did, for the end of its lesson."""

from django.db.models import Sum

from games.models import Attempt, Vote


def guesses_made(room_id: int) -> int:
    """A vote is a pupil's guess, and the guesses that its tally makes are nobody's."""
    attempts = Attempt.objects.filter(round__room=room_id, seat__is_crowd=False, left_out=False)
    guesses: int = attempts.aggregate(total=Sum("guess_count", default=0))["total"]
    return guesses + Vote.objects.filter(round__room=room_id).count()
