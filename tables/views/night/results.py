"""The results of a night, for those who were there and for whoever they send the link to."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tables.addresses import public_url
from tables.models import Table
from tables.store.tables import may_see
from tables.views.access import NotFoundWithNotice, visible_table, visitor
from tables.views.invitations import preview_image
from tables.views.night.access import night_at
from tables.views.night.keys import find_by_results_token, results_path
from tables.views.night.standings import Standing, results_of
from tables.views.notices import Notice
from tables.views.odds.waiting import or_busy
from tables.views.spreadsheet import Row, chips_cell, csv_download

_NO_RESULTS = Notice(
    404, "No results here", "The link may be cut short. Ask someone who played to send it again."
)
_COLUMNS = ("Place", "Player", "Result", "Final stack", "Rebuys", "Decisions", "Best moves", "Luck")


@require_safe
@never_cache
@or_busy
def results(request: HttpRequest, slug: str, *, as_csv: bool = False) -> HttpResponseBase:
    table = visible_table(request, slug)
    if night_at(table)[1].stage != "over":
        return redirect(table)
    return _csv(request, table) if as_csv else _page(request, table)


@require_safe
@never_cache
@or_busy
def shared_results(request: HttpRequest, token: str, *, as_csv: bool = False) -> HttpResponseBase:
    table = find_by_results_token(token)
    if table is None or night_at(table)[1].stage != "over":
        raise NotFoundWithNotice(_NO_RESULTS)
    return _csv(request, table) if as_csv else _page(request, table)


def _page(request: HttpRequest, table: Table) -> HttpResponse:
    state, night = night_at(table)
    player = visitor(request)
    was_there = player is not None and may_see(table, player)
    context = {
        "table": table,
        "night": night,
        "results": results_of(table, whole="whole" in request.GET),
        "share_url": public_url(request, results_path(table)),
        "csv_url": results_path(table, "shared-results-csv"),
        "preview_image": preview_image(request),
        "is_host": player is not None and player.pk == state.host,
        "next_night": night.rematch if was_there else None,
        "awaits_rematch": was_there and not night.rematch and state.status != "closed",
    }
    return render(request, "night/results.html", context)


def _csv(request: HttpRequest, table: Table) -> HttpResponseBase:
    _, night = night_at(table)
    header = [*_COLUMNS, *(f"After round {number + 1}" for number in range(night.played))]
    rows = [_row(standing) for standing in results_of(table, whole=True).standings]
    filename = f"{slugify(table.name, allow_unicode=True) or 'game-night'}.csv"
    return csv_download(request, filename, header, rows)


def _row(standing: Standing) -> Row:
    seat, play = standing.seat, standing.play
    return [
        standing.rank,
        seat.name,
        *map(chips_cell, (seat.net, standing.stack, seat.rebuys)),
        *((play.decisions, play.best, chips_cell(play.luck)) if play else (None, None, None)),
        *(None if net is None else chips_cell(net) for net in standing.course[1:]),
    ]
