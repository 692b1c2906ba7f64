"""The site's policy, and the groups that give staff their rights."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.models import Group, Permission
from django.core.exceptions import ValidationError
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tables.admin.base import PanelAdmin, is_administrator
from tables.admin.fields import TickBoxesField
from tables.engine.chips import in_chips
from tables.ledger.bankrolls import REFILL_BELOW
from tables.ledger.cashiers import CASHIER
from tables.players.forms import CleanTextField
from tables.players.models import Player, Policy
from tables.views.fields import ChipsField

# The permissions that the panel heeds. Managing groups and roles is for administrators alone.
RIGHTS = {
    "view_player": "See players and their bankrolls",
    "adjust_bankroll": "Give, take and set bankrolls, and undo that",
    "view_entry": "See and export the ledger",
    "view_posting": "See a posting with all its entries",
    "add_audit": "Run the audit",
    "add_player": "Add players",
    "change_player": "Rename players",
    "suspend_player": "Suspend players",
    "delete_player": "Delete suspended players",
    "issue_link": "Issue sign-in links, and so sign in as any player who is not staff",
    "view_table": "See every table",
    "change_table": "Pause and close tables, and void rounds",
    "view_round": "Replay any round",
    "view_policy": "See the site policy",
    "change_policy": "Change the site policy",
}


class PolicyForm(forms.ModelForm[Policy]):
    starting_bankroll = ChipsField(whole=False, help_text="What each new player gets.")
    refill_to = ChipsField(
        whole=False,
        help_text=f"A player with under {in_chips(REFILL_BELOW)} chips, stakes included, can refill"
        " to this. 0 switches refills off.",
    )

    class Meta:
        model = Policy
        fields = ("starting_bankroll", "refill_to", "refill_hours", "guests_may_join", "hosts")
        help_texts = {
            "refill_hours": "0 lets a player refill as often as they run out.",
            "guests_may_join": "Without this, only staff add players. Present guests stay.",
        }
        error_messages = {"refill_hours": {"max_value": "The most is 8,760, which is a year."}}

    def clean_refill_to(self) -> int:
        amount: int = self.cleaned_data["refill_to"]
        if 0 < amount < REFILL_BELOW:
            raise ValidationError(
                f"That leaves a player still out of chips. Use {in_chips(REFILL_BELOW)} or more,"
                " or 0 for no refills.",
                code="too_small",
            )
        return amount


class PolicyAdmin(PanelAdmin[Policy]):
    form = PolicyForm

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Policy | None = None) -> bool:
        return False

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Policy:
        return Policy.objects.get_or_create(id=1)[0]

    def get_form(
        self, request: HttpRequest, obj: Policy | None = None, change: bool = False, **options: Any
    ) -> type[PolicyForm]:
        return PolicyForm

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return self.change_view(request, "1", extra_context={"title": "Site policy"})

    def response_change(self, request: HttpRequest, obj: Policy) -> HttpResponse:
        messages.success(request, "The policy is saved.")
        return redirect("admin:players_policy_changelist")


class RightsField(TickBoxesField[Permission]):
    def label_from_instance(self, obj: Permission) -> str:
        return RIGHTS[obj.codename]


class GroupForm(forms.ModelForm[Group]):
    name = CleanTextField(limit=40, help_text="Add a member under Details, on that player's page.")
    permissions = RightsField(
        Permission.objects.filter(codename__in=RIGHTS).order_by(
            Case(*(When(codename=right, then=place) for place, right in enumerate(RIGHTS)))
        ),
        label="Its members may",
        required=False,
    )

    class Meta:
        model = Group
        fields = ("name", "permissions")

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # Under another name, the group would be made afresh at the next start.
        self.fields["name"].disabled = self.instance.name == CASHIER


class GroupAdmin(PanelAdmin[Group]):
    """Whoever can edit a group can raise their own rights, so no permission grants this."""

    form = GroupForm
    ordering = ("name",)

    def has_view_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return is_administrator(request)

    has_add_permission = has_change_permission = has_view_permission

    def has_delete_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return is_administrator(request) and (obj is None or obj.name != CASHIER)

    def delete_model(self, request: HttpRequest, obj: Group) -> None:
        """Whoever is left with no role is no longer staff."""
        members = list(Player.objects.filter(groups=obj).values_list("pk", flat=True))
        super().delete_model(request, obj)
        Player.objects.filter(pk__in=members, is_superuser=False, groups=None).update(
            is_staff=False
        )
