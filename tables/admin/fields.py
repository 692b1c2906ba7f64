from typing import Any, TypeVar

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from django.utils.translation import gettext_lazy as _

from tables.players.forms import CleanTextField

ModelT = TypeVar("ModelT", bound=Model)


class ReasonField(CleanTextField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Reason"),
            limit=200,
            help_text=_("It stays in the ledger, and the player sees it."),
            error_messages={"required": _("Give a reason.")},
        )


class TickBoxesField(forms.ModelMultipleChoiceField[ModelT]):
    widget = forms.CheckboxSelectMultiple

    def clean(self, value: Any) -> QuerySet[ModelT]:
        # Django would put the ticked values straight into a query, where a huge one overflows.
        if not set(value or ()) <= {str(key) for key, _label in self.widget.choices}:
            raise ValidationError(_("Tick only what is on offer."), code="invalid_choice")
        return super().clean(value)
