"""The host's pages: setting a night up, running it, and playing again."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.engine import Refused
from tables.engine.table.commands import Close, Rematch, Sit
from tables.live.sync_api import submit
from tables.models import Membership, Table
from tables.players.models import Player
from tables.store.tables import state_of
from tables.translation import say
from tables.views.account.guards import text_only
from tables.views.invitations import invitation_to, site_address
from tables.views.night.access import hosted_table, night_at
from tables.views.night.forms import NightForm
from tables.views.night.seat_links import LINK_MINUTES
from tables.views.night_keys import screen_code
from tables.views.table import refuse_hosting


@never_cache
@text_only
def create(request: HttpRequest) -> HttpResponse:
    if forbidden := refuse_hosting(request):
        return forbidden
    form = NightForm(request)
    if not (created := form.create()):
        return render(request, "night/create.html", {"form": form})
    table, host = created
    _seat(request, table, [host] if form.cleaned_data["plays"] else [])
    return redirect("night-console", table.slug)


@require_safe
@never_cache
def console(request: HttpRequest, slug: str) -> HttpResponse:
    table = hosted_table(request, slug)
    night = night_at(table)[1]
    if night.stage == "over":
        return redirect("night-results", slug)
    code = screen_code(table)
    context = {
        "table": table,
        "night": night,
        "invitation": invitation_to(request, table),
        "site_address": site_address(request),
        "screen_code": f"{code[:4]} {code[4:]}",
        "link_minutes": LINK_MINUTES,
    }
    return render(request, "night/console.html", context)


@never_cache
@text_only
def play_again(request: HttpRequest, slug: str) -> HttpResponse:
    """Shows the form again, since the last night may have had its bets raised or ended early."""
    last = hosted_table(request, slug)
    state, night = night_at(last)
    if night.stage != "over" or night.rematch:
        return redirect("night-console", night.rematch or slug)
    if forbidden := refuse_hosting(request):
        return forbidden
    form = NightForm(
        request,
        state.settings,
        title=last.name,
        stack=night.stack,
        rounds=night.rounds,
        latecomers=night.latecomers,
        plays=state.seat_of(state.host) is not None,
    )
    if not (created := form.create()):
        return render(request, "night/again.html", {"form": form})

    table, host = created
    _invite_again(last, table)
    try:
        submit(last.pk, Rematch(table.slug), by=host.pk)
    except Refused as refusal:
        # The same form was sent from two places at once, and the other one won.
        if refusal.code == "late":
            submit(table.pk, Close(), by=host.pk)
            return redirect("night-again", slug)
        messages.warning(request, _("The phones and the big screen need the new invitation."))
    seated = [seat.player for seat in state.seats.values() if seat.player]
    guests = Player.objects.filter(pk__in=seated, is_active=True).exclude(pk=host.pk).order_by("pk")
    _seat(request, table, [host, *guests] if form.cleaned_data["plays"] else list(guests))
    return redirect("night-console", table.slug)


def _invite_again(last: Table, table: Table) -> None:
    members = last.memberships.exclude(player_id__in=state_of(last).removed)
    Membership.objects.bulk_create(
        [Membership(table=table, player_id=pk) for pk in members.values_list("player", flat=True)],
        ignore_conflicts=True,
    )


def _seat(request: HttpRequest, table: Table, players: list[Player]) -> None:
    for player in players:
        try:
            submit(table.pk, Sit(name=player.name), by=player.pk)
        except Refused as refusal:
            unseated = _("%(name)s has no seat yet.") % {"name": player.name}
            messages.warning(request, f"{unseated} {say(refusal.phrase)}")
            if refusal.code in ("full", "unavailable", "unanswered"):
                return
