"""Mistakes were stored as English sentences. They become keys with values."""

import re
from collections import defaultdict
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

_ROWS_AN_UPDATE = 500
_WITHOUT_CARDS = {
    "Taking insurance": {"made": "insure"},
    "Leaving a hand unplayed": {"made": "forfeit", "better": "play"},
}
_MOVES = {
    "Hitting": "hit",
    "Standing on": "stand",
    "Doubling": "double",
    "Splitting": "split",
    "Surrendering": "surrender",
}
_HANDS = {"": "hard", "soft ": "soft", "a pair of ": "pair"}
_SENTENCE = re.compile(
    f"({'|'.join(_MOVES)}) ({'|'.join(_HANDS)})([0-9]+|ace)s? against an? ([0-9]+|ace)"
)


def _keys(sentence: str) -> dict[str, Any]:
    if not (found := _SENTENCE.fullmatch(sentence)):
        return _WITHOUT_CARDS[sentence]
    move, hand, *cards = found.groups()
    points, upcard = (1 if card == "ace" else int(card) for card in cards)
    return {"made": _MOVES[move], "hand": _HANDS[hand], "points": points, "upcard": upcard}


def sentences_to_keys(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    mistakes = apps.get_model("tables", "Mistake").objects.using(editor.connection.alias)
    rows = defaultdict(list)
    for pk, sentence in mistakes.values_list("pk", "made").iterator():
        rows[sentence].append(pk)
    for sentence, pks in rows.items():
        for start in range(0, len(pks), _ROWS_AN_UPDATE):
            mistakes.filter(pk__in=pks[start : start + _ROWS_AN_UPDATE]).update(**_keys(sentence))


def forget_verdicts(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Their rounds are judged again when next asked for."""
    apps.get_model("tables", "Verdict").objects.using(editor.connection.alias).delete()
    # PostgreSQL alters no table that still has deferred checks to make.
    editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("tables", "0002_applied_command")]

    operations = [
        migrations.RenameField("mistake", "habit", "made"),
        migrations.AddField("mistake", "hand", models.TextField(default="")),
        migrations.AddField("mistake", "points", models.PositiveSmallIntegerField(default=0)),
        migrations.AddField("mistake", "upcard", models.PositiveSmallIntegerField(default=0)),
        migrations.RunPython(sentences_to_keys, forget_verdicts),
    ]
