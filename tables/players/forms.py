"""The fields that name a player and guard their sign-in, for the site's pages and the admin's."""

from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from tables.players.models import PLAYER_NAME_LIMIT, USERNAME_TAKEN, Player
from tables.players.text import clean_text, require_storable
from tables.players.usernames import USERNAME_LIMIT, validate_username
from tables.typed.characters import single_dots, visible


class CleanTextField(forms.CharField):
    def __init__(self, *, limit: int, **options: Any) -> None:
        super().__init__(**options)
        self.limit = limit

    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        return clean_text(text, limit=self.limit) if text else ""


class NameField(CleanTextField):
    def __init__(self, **options: Any) -> None:
        options.setdefault("label", _("Name"))
        super().__init__(limit=PLAYER_NAME_LIMIT, **options)
        self.widget.attrs["autocomplete"] = "nickname"


class UsernameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(label=_("Username"), max_length=USERNAME_LIMIT, **options)
        self.widget.attrs |= {
            "autocomplete": "username",
            "autocapitalize": "none",
            "spellcheck": "false",
        }

    def to_python(self, value: Any) -> str:
        text = require_storable(super().to_python(value) or "")
        # Normalising a long run of accents takes quadratic time, and the text is refused anyway.
        return text if len(text) > USERNAME_LIMIT else str(Player.normalize_username(text))


class NewUsernameField(UsernameField):
    def to_python(self, value: Any) -> str:
        return single_dots(super().to_python(visible(value or "")))

    def validate(self, value: str) -> None:
        super().validate(value)
        if 0 < len(value) <= USERNAME_LIMIT:
            validate_username(value)
            if Player.objects.with_username(value).exists():
                raise ValidationError(USERNAME_TAKEN, code="taken")


class PasswordField(forms.CharField):
    autocomplete = "current-password"

    def __init__(self, **options: Any) -> None:
        options.setdefault("label", _("Password"))
        widget = forms.PasswordInput({"autocomplete": self.autocomplete})
        super().__init__(strip=False, max_length=1000, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return require_storable(super().to_python(value) or "")


class NewPasswordField(PasswordField):
    autocomplete = "new-password"

    def __init__(self, **options: Any) -> None:
        super().__init__(help_text=_("At least 8 characters."), **options)
        self.validators.append(password_validation.validate_password)
