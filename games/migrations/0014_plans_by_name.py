"""Only names in the code change. Tables and columns keep theirs."""

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_formats_by_key"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterModelTable("competition", "games_competition"),
        migrations.AlterModelTable("stage", "games_stage"),
        migrations.RenameModel("Competition", "Plan"),
        migrations.RenameModel("Stage", "PlannedRound"),
        migrations.AlterField(
            "plannedround",
            "competition",
            models.ForeignKey(
                "games.plan", models.CASCADE, related_name="stages", db_column="competition_id"
            ),
        ),
        migrations.AlterField(
            "room",
            "competition",
            models.ForeignKey(
                "games.plan",
                models.CASCADE,
                null=True,
                blank=True,
                related_name="rooms",
                db_column="competition_id",
            ),
        ),
        migrations.RenameField("plannedround", "competition", "plan"),
        migrations.RenameField("room", "competition", "plan"),
        migrations.AlterField(
            "plan",
            "teacher",
            models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="plans"),
        ),
        migrations.AlterField(
            "plan",
            "school_class",
            models.ForeignKey(
                "accounts.schoolclass", models.CASCADE, null=True, blank=True, related_name="plans"
            ),
        ),
    ]
