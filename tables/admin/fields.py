from typing import Any, TypeVar

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet

from tables.players.forms import CleanTextField

Row = TypeVar("Row", bound=Model)


class ReasonField(CleanTextField):
    def __init__(self) -> None:
        super().__init__(
            limit=200,
            help_text="It stays in the ledger, and the player sees it.",
            error_messages={"required": "Give a reason."},
        )


class TickBoxesField(forms.ModelMultipleChoiceField[Row]):
    widget = forms.CheckboxSelectMultiple

    def clean(self, value: Any) -> QuerySet[Row]:
        # Django would put the ticked values straight into a query, where a huge one overflows.
        if not set(value or ()) <= {str(key) for key, _label in self.widget.choices}:
            raise ValidationError("Tick only what is on offer.", code="invalid_choice")
        return super().clean(value)
