from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tables.ledger.reports import WEEK, leaderboard_rows

_SHOWN = 50


def leaderboard(request: HttpRequest) -> HttpResponse:
    all_time = request.GET.get("period") == "all"
    ranked = leaderboard_rows(None if all_time else WEEK)
    own = [row for row in ranked[_SHOWN:] if row.player_id == request.user.pk]
    context = {"all_time": all_time, "rows": ranked[:_SHOWN] + own, "players": len(ranked)}
    return render(request, "account/leaderboard.html", context)
