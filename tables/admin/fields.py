from typing import Any

from django import forms

from tables.ledger.amounts import format_chips, parse_amount
from tables.players.forms import CleanTextField


class AmountField(forms.Field):
    """Chips as people type them, cleaned to hundredths."""

    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
        super().__init__(widget=widget, **options)

    def to_python(self, value: Any) -> int:
        return parse_amount(value or "")

    def prepare_value(self, value: Any) -> Any:
        return format_chips(value) if isinstance(value, int) else value


class ReasonField(CleanTextField):
    def __init__(self) -> None:
        super().__init__(
            limit=200,
            help_text="It stays in the ledger, and the player sees it.",
            error_messages={"required": "Give a reason."},
        )
