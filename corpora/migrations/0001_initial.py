import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Corpus",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(max_length=100, unique=True)),
                ("title", models.CharField(max_length=200)),
                ("language", models.CharField(max_length=8)),
                ("source", models.CharField(blank=True, max_length=300)),
                ("licence", models.CharField(blank=True, max_length=200)),
                (
                    "is_starter",
                    models.BooleanField(default=False, help_text="Loaded at the first start, not imported."),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "verbose_name_plural": "corpora",
            },
        ),
        migrations.CreateModel(
            name="Passage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=200)),
                ("author", models.CharField(blank=True, max_length=200)),
                ("lead_in", models.TextField()),
                ("text", models.TextField(help_text="What players guess, folded to the alphabet.")),
                (
                    "printed_text",
                    models.TextField(help_text="The same text as printed, to the end of its last sentence."),
                ),
                (
                    "pool",
                    models.CharField(
                        choices=[("ranked", "Ranked"), ("daily", "Daily"), ("open", "Open")],
                        default="open",
                        max_length=8,
                    ),
                ),
                (
                    "difficulty",
                    models.PositiveSmallIntegerField(choices=[(1, "Easy"), (2, "Medium"), (3, "Hard")]),
                ),
                ("hidden", models.BooleanField(default=False)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="passages",
                        to="corpora.corpus",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="MachinePlay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("machine", models.CharField(max_length=32)),
                ("symbol_forecasts", models.BinaryField()),
                (
                    "passage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="machine_plays",
                        to="corpora.passage",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="passage",
            index=models.Index(fields=["pool", "difficulty"], name="corpora_pas_pool_6fd019_idx"),
        ),
        migrations.AddConstraint(
            model_name="machineplay",
            constraint=models.UniqueConstraint(fields=("passage", "machine"), name="one_play_a_machine"),
        ),
    ]
