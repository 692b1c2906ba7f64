from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_migrate, post_save, pre_delete


class LedgerConfig(AppConfig):
    name = "tables.ledger"
    label = "ledger"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from tables.ledger import append_only, bankrolls, cashiers

        post_save.connect(bankrolls.open_bankroll, sender=settings.AUTH_USER_MODEL)
        pre_delete.connect(bankrolls.keep_identity, sender=settings.AUTH_USER_MODEL)
        post_migrate.connect(append_only.protect_again, sender=self)
        post_migrate.connect(cashiers.ensure_group, sender=self)
