from collections import defaultdict
from typing import Any

from django.db import migrations, models

DELETION = 3


def number_the_deleted(apps: Any, schema_editor: Any) -> None:
    """The panel logged each deletion by name. Namesakes' bankrolls opened in their own order."""
    database = schema_editor.connection.alias
    deletions = apps.get_model("admin", "LogEntry").objects.using(database)
    numbers = defaultdict(set)
    for entry in deletions.filter(action_flag=DELETION, content_type__model="player"):
        numbers[entry.object_repr].add(int(entry.object_id))
    accounts = apps.get_model("ledger", "Account").objects.using(database)
    for name, theirs in numbers.items():
        bankrolls = list(accounts.filter(kind="bankroll", player=None, name=name).order_by("pk"))
        if len(bankrolls) == len(theirs):
            for bankroll, number in zip(bankrolls, sorted(theirs), strict=True):
                accounts.filter(pk=bankroll.pk).update(deleted_player=number)


class Migration(migrations.Migration):
    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("ledger", "0003_translated_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="account",
            name="deleted_player",
            field=models.BigIntegerField(blank=True, null=True),
        ),
        migrations.RunPython(number_the_deleted, migrations.RunPython.noop),
    ]
