from typing import Any

from django import forms
from django.contrib.auth import authenticate
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from tables.ledger.accounts import bankroll_of
from tables.players.forms import (
    NameField,
    NewPasswordField,
    NewUsernameField,
    PasswordField,
    UsernameField,
)
from tables.players.models import USERNAME_TAKEN, Player
from tables.views.editing import EditsOnly


class LeavingForm(forms.Form):
    """Ends the present sign-in. A guest must first agree to lose their bankroll with it."""

    abandon = forms.BooleanField(
        label=_("Leave my chips behind"),
        error_messages={"required": _("Tick this to go on, or keep your chips first.")},
    )

    def __init__(self, request: HttpRequest, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.leaver = request.user if isinstance(request.user, Player) else None
        if not (self.leaver and self.leaver.is_guest):
            del self.fields["abandon"]

    def at_stake(self) -> dict[str, Any]:
        """What account/leaving.html warns of. Chips in play are the player's too."""
        if self.leaver is None:
            return {}
        account = bankroll_of(self.leaver.pk)
        seats = self.leaver.seats.filter(left_at=None).exclude(table__status="closed")
        return {
            "chips": account.balance + account.staked,
            "staked": account.staked,
            "seats": seats.count(),
        }


class SignInForm(LeavingForm):
    username = UsernameField()
    password = PasswordField()

    field_order = ["username", "password", "abandon"]

    def __init__(self, request: HttpRequest, *args: Any, **options: Any) -> None:
        super().__init__(request, *args, **options)
        self.request = request

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        player = authenticate(self.request, username=data["username"], password=data["password"])
        if player is None:
            raise ValidationError(
                _("That username and password do not match, or that player is suspended."),
                code="wrong_password",
            )
        return {**data, "player": player}


class NameForm(EditsOnly, forms.Form):
    name = NameField(label=_("Your name"), help_text=_("Everyone at your tables sees this."))


class PasswordForm(forms.Form):
    """Gives a guest a username and a password, or a registered player a new password."""

    username = NewUsernameField(help_text=_("Only for signing in. Your name stays as it is."))
    old_password = PasswordField(label=_("Current password"))
    password = NewPasswordField()
    repeat = PasswordField(label=_("The same password again"))

    def __init__(
        self, player: Player | None, *args: Any, vouched: bool = False, **options: Any
    ) -> None:
        """A player who is `vouched` for by staff need not know their old password."""
        super().__init__(*args, **options)
        self.player = player
        self.fields["repeat"].widget.attrs["autocomplete"] = "new-password"
        registered = player is not None and not player.is_guest
        if registered:
            del self.fields["username"]
            self.fields["password"].label = _("New password")
        if vouched or not registered:
            del self.fields["old_password"]

    def clean_old_password(self) -> None:
        if not (self.player and self.player.check_password(self.cleaned_data["old_password"])):
            raise ValidationError(_("That is not your current password."), code="wrong_password")

    def clean_repeat(self) -> None:
        repeat = self.cleaned_data["repeat"]
        if self.cleaned_data.get("password", repeat) != repeat:
            raise ValidationError(_("The two passwords differ."), code="mismatch")

    def clean(self) -> None:
        # Hashing is slow, so it is done before `save`, which may run under SQLite's write lock.
        if not self.errors:
            self.hashed = make_password(self.cleaned_data["password"])

    def save(self, player: Player) -> bool:
        """False, with the error on the form, if someone took the username a moment ago."""
        before = player.username, player.password
        player.username = self.cleaned_data.get("username", player.username)
        player.password = self.hashed
        try:
            player.save_and_announce("username", "password")
        except IntegrityError:
            player.username, player.password = before
            self.add_error("username", USERNAME_TAKEN)
            return False
        return True
