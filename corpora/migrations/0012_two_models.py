from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("corpora", "0011_arena"),)

    operations = (
        migrations.AddField(
            "modelquestion",
            "machine",
            models.CharField(default="gpt2", max_length=32),
            preserve_default=False,
        ),
        migrations.AlterField(
            "modelquestion",
            "key",
            models.CharField(help_text="A hash of the model, text and tokens.", max_length=64, unique=True),
        ),
        # The worker stores each vocabulary again whenever it starts.
        migrations.DeleteModel("ModelVocabulary"),
        migrations.CreateModel(
            "ModelVocabulary",
            [
                ("machine", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("tokens_in_hex", models.TextField()),
            ],
        ),
        migrations.AlterField(
            "modelworker",
            "state",
            models.CharField(
                choices=[
                    ("starting", "Starting"),
                    ("downloading", "Downloading"),
                    ("loading", "Loading"),
                    ("ready", "Ready"),
                    ("unavailable", "Unavailable"),
                    ("too-large", "Too Large"),
                ],
                max_length=16,
            ),
        ),
    )
