from django.db import migrations, models

FORMATS = [
    ("race", "Race"),
    ("teams", "Teams"),
    ("vote", "The room against the machine"),
    ("curve", "Shannon’s curve"),
    ("codec", "Be the codec"),
    ("restore", "Be the codec: restore"),
]


class Migration(migrations.Migration):
    dependencies = [("games", "0004_held_attempts")]

    operations = [
        migrations.AlterField(
            model_name=model,
            name="format",
            field=models.CharField(choices=FORMATS, default="race", max_length=8),
        )
        for model in ("round", "stage")
    ]
