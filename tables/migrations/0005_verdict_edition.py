"""Verdicts made so far are of the first edition, and are made again when next needed."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0004_translated_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="verdict",
            name="edition",
            field=models.PositiveSmallIntegerField(db_default=1),
        ),
    ]
