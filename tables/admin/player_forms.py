from django import forms
from django.contrib.auth.models import Group
from django.core.exceptions import ValidationError

from tables.admin.fields import TickBoxesField
from tables.players.forms import NameField, NewPasswordField, NewUsernameField
from tables.players.models import Player

ROLE_FIELDS = ("is_superuser", "groups")


class NewPlayerForm(forms.ModelForm[Player]):
    """The way in while guests may not join."""

    name = NameField()
    username = NewUsernameField(
        required=False, help_text="Or leave this and the password empty, and send a sign-in link."
    )
    new_password = NewPasswordField(label="Password", required=False)

    class Meta:
        model = Player
        fields = ("name", "username")

    def clean_username(self) -> str | None:
        return self.cleaned_data["username"] or None

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if not self.errors and bool(data["username"]) != bool(data["new_password"]):
            raise ValidationError("Give both a username and a password, or neither.")

    def save(self, commit: bool = True) -> Player:
        self.instance.set_password(self.cleaned_data["new_password"] or None)
        return super().save(commit)


class PlayerForm(forms.ModelForm[Player]):
    name = NameField()

    class Meta:
        model = Player
        fields = ("name",)


class RoleForm(PlayerForm):
    """For administrators alone. Whoever has a role is staff."""

    is_superuser = forms.BooleanField(label="Administrator, with every right", required=False)
    groups = TickBoxesField(Group.objects.order_by("name"), label="Staff groups", required=False)

    class Meta:
        model = Player
        fields = ("name", *ROLE_FIELDS)

    def save(self, commit: bool = True) -> Player:
        self.instance.is_staff = any(self.cleaned_data[field] for field in ROLE_FIELDS)
        return super().save(commit)
