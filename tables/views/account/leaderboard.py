from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tables.ledger.reports import WEEK, standings

_SHOWN = 50


def leaderboard(request: HttpRequest) -> HttpResponse:
    all_time = request.GET.get("period") == "all"
    ranked = standings(None if all_time else WEEK)
    own = [standing for standing in ranked[_SHOWN:] if standing.player_id == request.user.pk]
    context = {"all_time": all_time, "standings": ranked[:_SHOWN] + own, "players": len(ranked)}
    return render(request, "account/leaderboard.html", context)
