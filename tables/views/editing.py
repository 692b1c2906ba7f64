"""A form changes only what was edited in it, however long its page has been open."""

from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.core.signing import BadSignature, Signer
from django.http import QueryDict

_SHOWN = "shown"


class EditsOnly(forms.BaseForm):
    """Carries the values that its page showed, and applies what differs to those of now.

    So `cleaned_data` and `changed_data` are as if the edits had been made on a fresh page. A
    program that does not say what it was shown sets every field.
    """

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        signer = Signer(salt=__name__)
        now = {name: self._stored(name) for name in self.fields}
        signed = signer.sign_object(now)
        if self.is_bound and _SHOWN in self.data:
            try:
                shown = signer.unsign_object(self.data[_SHOWN])
            except BadSignature as error:
                raise BadRequest("The form does not say what its page showed.") from error
            data = QueryDict(mutable=True)
            for name, value in now.items():
                data.setlist(name, self._merged(name, shown, value))
            data[_SHOWN] = signed
            self.data = data
        self.fields[_SHOWN] = _ShownField(initial=signed, required=False)

    def _stored(self, name: str) -> Any:
        value = self.get_initial_for_field(field := self.fields[name], name)
        if isinstance(field, forms.ModelMultipleChoiceField):
            return [str(key) for key in field.prepare_value(value or [])]
        return value

    def _merged(self, name: str, shown: dict[str, Any], now: Any) -> list[Any]:
        field = self.fields[name]
        sent = field.widget.value_from_datadict(self.data, self.files, name)
        if isinstance(now, list):  # Each box that can be ticked is an edit of its own.
            before, after = set(shown.get(name, ())), set(sent)
            return sorted(set(now) - (before - after) | (after - before))
        edited = name in shown and field.has_changed(shown[name], sent)
        return [sent if edited else field.prepare_value(now)]


class _ShownField(forms.CharField):
    widget = forms.HiddenInput

    def has_changed(self, initial: Any, data: Any) -> bool:
        return False
