"""Fills a round quickly. Judging every simulated pupil's guesses would take minutes."""

from django.db import connection, transaction

from games.models import Attempt, Round
from tests.support.world import store_play

_OWN_FIELDS = {"id", "player", "seat", "challenge_code"}
_COPY_GUESSES = """
INSERT INTO games_guess (attempt_id, seq, position, kind, value, made_at)
SELECT copy.id, seq, guess.position, kind, value, made_at + (seq + random()) * interval '1 second'
FROM games_attempt copy, games_guess guess
WHERE copy.round_id = %(round)s AND copy.id <> %(source)s AND guess.attempt_id = %(source)s
ORDER BY copy.id, seq
"""


def play_all_alike(round_: Round) -> None:
    """One attempt misses once at every letter, and the rest are copies of it."""
    source = store_play(round_.attempts.earliest("pk").pk, miss_every=1)
    fields = [field.attname for field in Attempt._meta.concrete_fields if field.name not in _OWN_FIELDS]
    with transaction.atomic(), connection.cursor() as cursor:
        round_.attempts.update(**{name: getattr(source, name) for name in fields})
        cursor.execute("SET LOCAL session_replication_role = replica")  # Skips checking each row's key.
        cursor.execute(_COPY_GUESSES, {"round": round_.pk, "source": source.pk})
