"""Moving a seat to a new device. The link hands over the seat, and never signs in as its player."""

from datetime import timedelta

from django.core import signing
from django.core.exceptions import ValidationError
from django.db.models import Max
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tables.addresses import public_url, qr_svg
from tables.engine import Refused
from tables.engine.table import Seat
from tables.engine.table.commands import MoveSeat
from tables.engine.table.events import SeatMoved
from tables.engine.table.night import why_no_takeover
from tables.live.sync_api import submit
from tables.models import Table
from tables.store.history import decode_events
from tables.store.tables import state_of
from tables.translation import say
from tables.views.access import visitor
from tables.views.account.guests import ensure_player
from tables.views.night.access import hosted_table, night_at
from tables.views.notices import Notice

LINK_MINUTES = 10


@require_POST
def issue(request: HttpRequest, slug: str) -> HttpResponse:
    table = hosted_table(request, slug)
    # Read before the seat's holder, so that a move in between spends the link.
    latest = table.commands.aggregate(latest=Max("pk", default=0))["latest"]
    table.refresh_from_db(fields=["state"])
    state, night = night_at(table)
    seat = {str(seat.id): seat for seat in state.seats.values()}.get(request.POST.get("seat", ""))
    if seat is None or night.stage == "over":
        return JsonResponse({"message": _("That seat is not in play.")}, status=409)
    token = _signer().sign(f"{table.pk}-{seat.id}-{latest}")
    url = public_url(request, reverse("take-seat", args=[token]))
    return JsonResponse({"url": url, "qr": qr_svg(url)})


@never_cache
def take_seat(request: HttpRequest, token: str) -> HttpResponse:
    """Only the button's POST uses the link up, so a chat app can preview it."""
    if (found := _read(token)) is None:
        return _spent_notice().page(request)
    table, seat, name, used = found
    # Whoever has used it may well come again, by Back or by a second scan.
    if (player := visitor(request)) and player.pk == seat.player:
        return redirect(table)
    if used:
        return _spent_notice().page(request)
    context: dict[str, object] = {"table": table, "seat": seat}
    if barred := why_no_takeover(state_of(table), seat, player.pk if player else None):
        context |= {"refusal": say(barred.phrase), "barred": True}
    elif request.method == "POST":
        try:
            player = ensure_player(request, name)
            move = MoveSeat(seat.id, player.pk, name=player.name, holder=seat.player)
            submit(table.pk, move, by=table.host_id)
        except Refused as refusal:
            context["refusal"] = say(refusal.phrase)
        except ValidationError as error:
            context["refusal"] = error.messages[0]
        else:
            return redirect(table)
    return render(request, "night/take_seat.html", context)


def _spent_notice() -> Notice:
    advice = ngettext(
        "A link that moves a seat works once, for %(count)s minute. Ask the host for a new one.",
        "A link that moves a seat works once, for %(count)s minutes. Ask the host for a new one.",
        LINK_MINUTES,
    )
    return Notice(410, _("This link is used up"), advice % {"count": LINK_MINUTES})


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="move a seat", sep=".")


def _read(token: str) -> tuple[Table, Seat, str, bool] | None:
    """The table, the seat, its player's name, and whether the seat has moved since."""
    try:
        signed = _signer().unsign(token, max_age=timedelta(minutes=LINK_MINUTES))
    except signing.BadSignature:
        return None
    table_id, seat_id, latest = map(int, signed.split("-"))
    table = Table.objects.get(pk=table_id)
    state = state_of(table)
    since = decode_events(table.commands.filter(pk__gt=latest).values_list("events", flat=True))
    moved = any(isinstance(event, SeatMoved) and event.seat == seat_id for event in since)
    seat = state.seats.get(seat_id)
    if seat is None or seat.player is None:
        return None
    return table, seat, state.people[seat.player].name, moved
