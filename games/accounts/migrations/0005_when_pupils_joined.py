"""Work out when each stored pupil joined, which was not recorded.

Pupils are numbered in the order they joined. Each came after their class and their player were made, and
before they first played. A card's player is made with its place, unless a later card took the place over.
"""

from django.db import migrations

_JOINED = """
WITH known AS (
    SELECT pupil.id, pupil.school_class_id,
        greatest(player.created_at, class.created_at) AS not_before,
        least(
            CASE WHEN pupil.card_code IS NOT NULL THEN player.created_at END,
            (
                SELECT min(least(room.ended_at, attempt.started_at, (
                    SELECT min(made_at) FROM games_vote WHERE seat_id = seat.id
                )))
                FROM games_seat seat
                JOIN games_room room ON room.id = seat.room_id
                LEFT JOIN games_attempt attempt ON attempt.seat_id = seat.id
                WHERE seat.pupil_id = pupil.id
            )
        ) AS not_after
    FROM accounts_pupil pupil
    JOIN accounts_player player ON player.id = pupil.player_id
    JOIN accounts_schoolclass class ON class.id = pupil.school_class_id
), bounded AS (
    SELECT id, school_class_id,
        least(not_before, min(not_after) OVER (PARTITION BY school_class_id ORDER BY id DESC)) AS earliest
    FROM known
), ordered AS (
    SELECT id, max(earliest) OVER (PARTITION BY school_class_id ORDER BY id) AS joined_at FROM bounded
)
UPDATE accounts_pupil pupil SET joined_at = ordered.joined_at FROM ordered WHERE ordered.id = pupil.id
"""


class Migration(migrations.Migration):
    dependencies = (("accounts", "0004_removal_and_merging"), ("games", "0006_whole_openings"))

    operations = (migrations.RunSQL(_JOINED, migrations.RunSQL.noop),)
