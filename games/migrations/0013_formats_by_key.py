from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_model_tallies"),
    ]

    operations = [
        migrations.AlterField(
            model_name="round",
            name="format",
            field=models.CharField(default="race", max_length=16),
        ),
        migrations.AlterField(
            model_name="stage",
            name="format",
            field=models.CharField(default="race", max_length=16),
        ),
    ]
