from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0001_initial")]

    operations = [
        migrations.RenameModel("Move", "AppliedCommand"),
        migrations.RenameIndex("appliedcommand", "commands_by_round", "moves_by_round"),
        migrations.AlterField(
            "appliedcommand",
            "table",
            models.ForeignKey(
                "tables.table", models.PROTECT, related_name="commands", db_index=False
            ),
        ),
    ]
