import corpora.shelves
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_plans_by_name"),
    ]

    operations = [
        migrations.AddField(
            model_name="plannedround",
            name="language",
            field=models.CharField(default="en", help_text="With no corpus.", max_length=8),
        ),
        migrations.AddField(
            model_name="plannedround",
            name="shelf",
            field=models.CharField(
                blank=True, choices=corpora.shelves.shelf_choices, help_text="With no corpus.", max_length=16
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="shelf",
            field=models.CharField(
                blank=True, help_text="The one that was asked for, if any.", max_length=16
            ),
        ),
        migrations.AlterField(
            model_name="plannedround",
            name="difficulty",
            field=models.PositiveSmallIntegerField(choices=[(1, "9+"), (2, "12+"), (3, "15+")], default=1),
        ),
    ]
