from django import forms
from django.contrib.auth.models import Group
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from tables.admin.fields import TickBoxesField
from tables.admin.roles import group_name
from tables.players.forms import NameField, NewPasswordField, NewUsernameField
from tables.players.models import Player
from tables.views.editing import EditsOnly

ROLE_FIELDS = ("is_superuser", "groups")


class NewPlayerForm(forms.ModelForm[Player]):
    """The way in while guests may not join."""

    name = NameField()
    username = NewUsernameField(
        required=False,
        help_text=_("Or leave this and the password empty, and send a sign-in link."),
    )
    new_password = NewPasswordField(required=False)

    class Meta:
        model = Player
        fields = ("name", "username")

    def clean_username(self) -> str | None:
        return self.cleaned_data["username"] or None

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if not self.errors and bool(data["username"]) != bool(data["new_password"]):
            raise ValidationError(_("Give both a username and a password, or neither."))

    def save(self, commit: bool = True) -> Player:
        self.instance.set_password(self.cleaned_data["new_password"] or None)
        return super().save(commit)


class PlayerForm(EditsOnly, forms.ModelForm[Player]):
    name = NameField()

    class Meta:
        model = Player
        fields = ("name",)


class GroupsField(TickBoxesField[Group]):
    def label_from_instance(self, obj: Group) -> str:
        return group_name(obj.name)


class RoleForm(PlayerForm):
    """For administrators alone. Whoever has a role is staff."""

    is_superuser = forms.BooleanField(label=_("Administrator, with every right"), required=False)
    groups = GroupsField(Group.objects.order_by("name"), label=_("Staff groups"), required=False)

    class Meta:
        model = Player
        fields = ("name", *ROLE_FIELDS)

    def save(self, commit: bool = True) -> Player:
        self.instance.is_staff = any(self.cleaned_data[field] for field in ROLE_FIELDS)
        return super().save(commit)
