import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpora", "0005_model_questions"),
        ("games", "0009_room_clock"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="attempt",
            name="saved_bits",
        ),
        migrations.RemoveField(
            model_name="machinerating",
            name="saved_bits",
        ),
        migrations.AddField(
            model_name="rating",
            name="paid_bits",
            field=models.FloatField(default=0),
        ),
        migrations.AddField(
            model_name="rating",
            name="par_ids",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.BigIntegerField(), default=list, size=None
            ),
        ),
        migrations.AddField(
            model_name="rating",
            name="rated_symbols",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="attempt",
            name="ghost",
            field=models.ForeignKey(
                blank=True,
                help_text="The challenger's attempt, which is the opponent during play.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.attempt",
            ),
        ),
        migrations.AlterField(
            model_name="attempt",
            name="par",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.FloatField(),
                blank=True,
                default=list,
                help_text="As it stood then: fair play's yardstick.",
                size=None,
            ),
        ),
        migrations.CreateModel(
            name="Par",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("mode", models.CharField(max_length=16)),
                ("length", models.PositiveSmallIntegerField()),
                ("guess_cap", models.PositiveSmallIntegerField(help_text="0 for none.")),
                ("rules_version", models.PositiveSmallIntegerField()),
                ("symbols", models.PositiveSmallIntegerField()),
                (
                    "costs",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.FloatField(), help_text="At each position.", size=None
                    ),
                ),
                ("bits", models.FloatField(help_text="The sum of the costs.")),
                ("players", models.PositiveIntegerField(default=0, help_text="How many have set it.")),
                ("ranked_rounds", models.PositiveIntegerField(default=0)),
                ("machine_bits", models.JSONField(default=dict, help_text="What each machine paid, by key.")),
                (
                    "passage",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pars",
                        to="corpora.passage",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="attempt",
            name="game_par",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="attempts",
                to="games.par",
            ),
        ),
        migrations.CreateModel(
            name="ParChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("needs_recount", models.BooleanField(default=False)),
                (
                    "par",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.par"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "is_put_off",
                    models.BooleanField(
                        default=False,
                        help_text="The attempt is another game on the passage, which must be finished first.",
                    ),
                ),
                ("taken_at", models.DateTimeField(auto_now_add=True)),
                (
                    "attempt",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="challenges_taken",
                        to="games.attempt",
                    ),
                ),
                (
                    "challenge",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="games.attempt",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("challenge", "attempt"), name="one_answer_an_attempt")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="par",
            constraint=models.UniqueConstraint(
                fields=("passage", "mode", "length", "guess_cap", "rules_version"), name="one_par_a_game"
            ),
        ),
    ]
