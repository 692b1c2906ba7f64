"""Giving, taking and setting bankrolls, with a preview; and undoing that."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from django import forms
from django.contrib import messages
from django.contrib.admin import AdminSite
from django.core import signing
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy

from tables.admin.base import panel_page, require
from tables.admin.fields import ReasonField
from tables.engine.chips import in_chips
from tables.ledger import adjustments
from tables.ledger.adjustments import Operation
from tables.ledger.models import Account, Posting
from tables.ledger.postings import AlreadyPosted, Overdrawn
from tables.ledger.templatetags.chips import chips_count
from tables.players.models import Player
from tables.views.fields import ChipsField

ADJUST = "ledger.adjust_bankroll"
_PREVIEWED = 50
_NAMED = 3
_OVERDRAWN = _("Nothing was posted: a bankroll has too few chips for that.")


class AdjustmentForm(forms.Form):
    # The bankrolls are fixed when the form is opened, so nobody is adjusted who was not previewed.
    bankrolls = forms.CharField(widget=forms.HiddenInput)
    operation = forms.TypedChoiceField(
        label=_("What to do"),
        choices=[
            (Operation.GIVE, pgettext_lazy("adjust a bankroll", "Give")),
            (Operation.TAKE, pgettext_lazy("adjust a bankroll", "Take")),
            (Operation.SET, pgettext_lazy("adjust a bankroll", "Set to")),
        ],
        coerce=Operation,
        initial=Operation.GIVE,
        widget=forms.RadioSelect,
    )
    amount = ChipsField(label=_("Amount"), whole=False)
    reason = ReasonField()
    # Made by the preview. Only a form that has one is posted, and only once.
    key = forms.UUIDField(required=False, widget=forms.HiddenInput)

    @classmethod
    def for_accounts(cls, accounts: Iterable[int]) -> "AdjustmentForm":
        signed = signing.dumps(sorted(accounts), salt=__name__, compress=True)
        return cls(initial={"bankrolls": signed})

    def clean_bankrolls(self) -> list[int]:
        try:
            accounts: list[int] = signing.loads(self.cleaned_data["bankrolls"], salt=__name__)
        except signing.BadSignature as error:
            raise ValidationError(_("Choose the players again.")) from error
        return accounts

    def clean_amount(self) -> int:
        amount: int = self.cleaned_data["amount"]
        if amount == 0 and self.cleaned_data.get("operation") != Operation.SET:
            raise ValidationError(_("Zero would change nothing."), code="zero")
        return amount


class UndoForm(forms.Form):
    reason = ReasonField()


@dataclass(frozen=True)
class BalanceChange:
    name: str
    player_id: int | None
    before: int
    after: int

    @property
    def difference(self) -> int:
        return self.after - self.before


def _summary(changes: list[BalanceChange]) -> dict[str, Any]:
    """What admin/changes.html shows. Those who cannot pay come first."""
    return {
        "changes": sorted(changes, key=lambda change: change.after >= 0)[:_PREVIEWED],
        "count": len(changes),
        "unlisted": max(0, len(changes) - _PREVIEWED),
        "short": sum(change.after < 0 for change in changes),
        "total": BalanceChange(
            "",
            None,
            sum(change.before for change in changes),
            sum(change.after for change in changes),
        ),
    }


def bankrolls_of(players: QuerySet[Player]) -> list[int]:
    accounts = Account.objects.filter(kind=Account.Kind.BANKROLL, player__in=players.values("pk"))
    return list(accounts.values_list("pk", flat=True))


def form_page(
    site: AdminSite, request: HttpRequest, form: AdjustmentForm, accounts: list[int]
) -> HttpResponse:
    first = Account.objects.filter(pk__in=accounts[:_NAMED]).select_related("player")
    names = format_html_join(", ", "<strong><bdi>{}</bdi></strong>", ([each] for each in first))
    others = max(0, len(accounts) - _NAMED)
    context = {"form": form, "first": first, "names": names, "others": others}
    title = _("Adjust a bankroll") if len(accounts) == 1 else _("Adjust bankrolls")
    return _page_kept_for_back(site, request, "adjust.html", title=title, **context)


def _page_kept_for_back(
    site: AdminSite, request: HttpRequest, template: str, **context: object
) -> HttpResponse:
    """A page that Back returns to as it was.

    It answers a POST, so a browser that may not store it shows an error, and reloading that would
    make a new preview, with a new key, of what was already posted.
    """
    response = panel_page(site, request, template, **context)
    patch_cache_control(response, private=True, no_cache=True)
    return response


def adjust(request: HttpRequest, site: AdminSite) -> HttpResponse:
    """A GET offers the form for everyone. One player's page and the list's action post here too."""
    actor = require(request, ADJUST)
    if request.method != "POST":
        everyone = bankrolls_of(Player.objects.all())
        return form_page(site, request, AdjustmentForm.for_accounts(everyone), everyone)

    form = AdjustmentForm(request.POST)
    if not form.is_valid() or "edit" in request.POST:
        return form_page(site, request, form, form.cleaned_data.get("bankrolls", []))
    data = form.cleaned_data
    if data["key"] and "confirm" in request.POST:
        try:
            posting = adjustments.adjust(
                data["bankrolls"],
                data["operation"],
                data["amount"],
                actor=actor,
                reason=data["reason"],
                key=data["key"].hex,
            )
        except AlreadyPosted as repeat:
            messages.info(request, _("That was already posted. It has not been posted again."))
            return _after_posting(Posting.objects.get(key=repeat.key), data["bankrolls"])
        except Overdrawn:
            messages.error(request, _OVERDRAWN)
        else:
            undo_url = reverse("admin:undo", args=[posting.pk])
            posted = format_html('{} <a href="{}">{}</a>', _("Posted."), undo_url, _("Undo"))
            messages.success(request, posted)
            return _after_posting(posting, data["bankrolls"])
    return _preview(site, request, form)


def _preview(site: AdminSite, request: HttpRequest, form: AdjustmentForm) -> HttpResponse:
    data = form.cleaned_data
    accounts = Account.objects.filter(pk__in=data["bankrolls"]).order_by("pk")
    changes = [
        BalanceChange(
            name or old_name, player, balance, data["operation"].after(balance, data["amount"])
        )
        for name, old_name, player, balance in accounts.values_list(
            "player__name", "name", "player_id", "balance"
        )
    ]
    return _page_kept_for_back(
        site,
        request,
        "preview.html",
        title=_question(data["operation"], data["amount"], several=len(changes) > 1),
        form=form,
        key=uuid4().hex,
        **_summary(changes),
    )


def _question(operation: Operation, amount: int, *, several: bool) -> str:
    count = chips_count(amount)
    match operation, several:
        case Operation.GIVE, False:
            text = ngettext("Give %(chips)s chip?", "Give %(chips)s chips?", count)
        case Operation.GIVE, True:
            text = ngettext("Give %(chips)s chip each?", "Give %(chips)s chips each?", count)
        case Operation.TAKE, False:
            text = ngettext("Take %(chips)s chip?", "Take %(chips)s chips?", count)
        case Operation.TAKE, True:
            text = ngettext("Take %(chips)s chip each?", "Take %(chips)s chips each?", count)
        case Operation.SET, False:
            text = ngettext("Set to %(chips)s chip?", "Set to %(chips)s chips?", count)
        case Operation.SET, True:
            text = ngettext("Set to %(chips)s chip each?", "Set to %(chips)s chips each?", count)
    return text % {"chips": in_chips(amount)}


def _after_posting(posting: Posting, accounts: list[int]) -> HttpResponse:
    if len(accounts) == 1 and (player_id := Account.objects.get(pk=accounts[0]).player_id):
        return redirect("admin:players_player_change", player_id)
    return redirect("admin:ledger_posting_change", posting.pk)


def undo(request: HttpRequest, site: AdminSite, pk: int) -> HttpResponse:
    actor = require(request, ADJUST)
    posting = get_object_or_404(Posting, pk=pk)
    if not adjustments.is_reversible(posting):
        raise Http404
    form = UndoForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            reversal = adjustments.reverse(posting, actor=actor, reason=form.cleaned_data["reason"])
        except Overdrawn:
            messages.error(request, _OVERDRAWN)
        except AlreadyPosted:
            pass  # Reported below, as for someone who opens the page too late.
        else:
            messages.success(request, _("Undone."))
            return redirect("admin:ledger_posting_change", reversal.pk)
    if posting.reversals.exists():
        messages.info(request, _("That was already undone."))
        return redirect("admin:ledger_posting_change", posting.pk)

    entries = posting.entries.filter(account__kind=Account.Kind.BANKROLL).order_by("account_id")
    changes = [
        BalanceChange(name or old_name, player, balance, balance - amount)
        for name, old_name, player, balance, amount in entries.values_list(
            "account__player__name",
            "account__name",
            "account__player_id",
            "account__balance",
            "amount",
        )
    ]
    context = {"form": form, "posting": posting, **_summary(changes)}
    is_refill = posting.kind == Posting.Kind.REFILL
    title = _("Undo refill %(number)s?") if is_refill else _("Undo adjustment %(number)s?")
    return panel_page(site, request, "undo.html", title=title % {"number": posting.pk}, **context)
