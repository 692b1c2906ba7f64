"""The group for staff who view and adjust bankrolls, and do nothing else."""

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

CASHIER = "Cashier"
# A statement's line leads to its posting and to its round.
_RIGHTS = ("view_player", "view_entry", "view_posting", "view_round", "adjust_bankroll")
_APPS = ("players", "ledger", "tables")


def ensure_group(using: str, plan: list[tuple[object, bool]] | None = None, **_: object) -> None:
    if any(backwards for _migration, backwards in plan or ()):
        return
    # Django makes each app's permissions on this same signal, in no order that we can rely on.
    for label in _APPS:
        create_permissions(apps.get_app_config(label), verbosity=0, using=using)
    group, created = Group.objects.using(using).get_or_create(name=CASHIER)
    if created:
        rights = Permission.objects.using(using)
        group.permissions.set(
            rights.filter(content_type__app_label__in=_APPS, codename__in=_RIGHTS)
        )
