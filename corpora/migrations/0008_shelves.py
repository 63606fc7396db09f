from typing import Any

import corpora.shelves
from django.db import migrations, models


_SPEECHES = ("federalist", "state-of-the-union")


def shelve(apps: Any, schema_editor: Any) -> None:
    corpora = apps.get_model("corpora", "Corpus").objects
    corpora.update(needs_grading=True)
    corpora.filter(is_starter=True).update(origin="starter", shelf="classics")
    corpora.filter(is_starter=True, slug__in=_SPEECHES).update(shelf="speeches")
    # PostgreSQL alters no table that has checks pending.
    schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


def unshelve(apps: Any, schema_editor: Any) -> None:
    apps.get_model("corpora", "Corpus").objects.filter(origin="starter").update(is_starter=True)
    schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


class Migration(migrations.Migration):
    dependencies = [
        ("corpora", "0007_a_state_for_each_model"),
    ]

    operations = [
        migrations.AddField(
            model_name="corpus",
            name="needs_grading",
            field=models.BooleanField(default=False, help_text="Its passages await their reading ages."),
        ),
        migrations.AddField(
            model_name="corpus",
            name="origin",
            field=models.CharField(
                blank=True,
                choices=[
                    ("starter", "The starter books"),
                    ("library", "The library"),
                    ("original", "Model-written for the game"),
                ],
                help_text="Blank for an import.",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="corpus",
            name="shelf",
            field=models.CharField(blank=True, choices=corpora.shelves.shelf_choices, max_length=16),
        ),
        migrations.AddField(
            model_name="passage",
            name="licence",
            field=models.CharField(blank=True, help_text="If blank, its text’s.", max_length=200),
        ),
        migrations.AddField(
            model_name="passage",
            name="merit",
            field=models.PositiveSmallIntegerField(
                default=0, help_text="From 0 to 100. The higher are drawn first."
            ),
        ),
        migrations.AddField(
            model_name="passage",
            name="source",
            field=models.CharField(blank=True, help_text="If blank, its text’s.", max_length=300),
        ),
        migrations.AddField(
            model_name="passage",
            name="stands_alone",
            field=models.BooleanField(default=False, help_text="It makes sense with nothing read before it."),
        ),
        migrations.AlterField(
            model_name="passage",
            name="difficulty",
            field=models.PositiveSmallIntegerField(
                choices=[(1, "9+"), (2, "12+"), (3, "15+")], verbose_name="reading age"
            ),
        ),
        migrations.RunPython(shelve, unshelve),
        migrations.RemoveField(model_name="corpus", name="is_starter"),
    ]
