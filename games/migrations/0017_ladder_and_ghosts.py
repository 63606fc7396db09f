"""Gives attempts their part in the ladder and their ghosts. What was called a ghost is a challenger."""

from django.contrib.postgres.fields import ArrayField
from django.db import migrations, models

MARK_EARLIER = """
    UPDATE games_attempt SET rung = 'earlier' WHERE game_par_id IS NOT NULL AND charged_symbols = 0;
"""


class Migration(migrations.Migration):
    dependencies = [("games", "0016_rating_after_a_round")]

    operations = [
        # The column stays as it is.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("attempt", "ghost", "challenger"),
                migrations.AlterField(
                    "attempt",
                    "challenger",
                    models.ForeignKey(
                        "games.attempt",
                        models.SET_NULL,
                        null=True,
                        blank=True,
                        related_name="+",
                        db_column="ghost_id",
                        help_text="The challenger's attempt, which is the opponent during play.",
                    ),
                ),
            ]
        ),
        migrations.AddField(
            "attempt",
            "ghosts",
            ArrayField(
                models.UUIDField(),
                default=list,
                db_default=[],
                blank=True,
                help_text="Attempts chosen to run beside it.",
            ),
        ),
        migrations.AddField(
            "attempt",
            "rung",
            models.CharField(
                max_length=8,
                choices=[("tried", "Tried"), ("won", "Won"), ("earlier", "Earlier")],
                blank=True,
                default="",
                db_default="",
            ),
        ),
        migrations.RunSQL(MARK_EARLIER, migrations.RunSQL.noop),
    ]
