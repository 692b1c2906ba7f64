"""The house edge and the chart of any rules, as a page or as JSON."""

from functools import lru_cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.utils.http import urlencode
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from tables.engine.rules import PRESETS, RULE_OPTIONS, Rules
from tables.engine.table.settings import MAX_SEATS
from tables.odds.chart import chart_of
from tables.odds.column import Game
from tables.odds.edge import edge_in_words, edge_of
from tables.odds.service import Unavailable, analyst
from tables.views.odds.waiting import awaited, busy, refusal

_SEATS = {str(count): count for count in range(1, MAX_SEATS + 1)}


@require_safe
@vary_on_headers("Accept")
def odds(request: HttpRequest) -> HttpResponse:
    as_json = request.get_preferred_type(["application/json", "text/html"]) != "text/html"
    try:
        rules, seats = _read(request.GET)
    except ValueError as error:
        if as_json:
            return refusal(400, "malformed", error)
        return render(request, "odds/odds.html", {"error": error, "presets": PRESETS}, status=400)
    if not as_json:
        return render(request, "odds/odds.html", _page(rules, seats))
    try:
        response = JsonResponse(_summary(Game.of(rules, rules.decks_for(seats))))
    except Unavailable as error:
        return busy(error)
    patch_cache_control(response, private=True, max_age=3600)
    return response


def query_for(rules: Rules, seats: int) -> str:
    """Write the query string that asks for these rules."""
    return urlencode(
        {key: str(getattr(rules, key)).lower() for key in RULE_OPTIONS} | {"seats": seats}
    )


def _read(query: QueryDict) -> tuple[Rules, int]:
    if (preset := PRESETS.get(query.get("rules", "house"))) is None:
        raise ValueError(f"rules is one of {', '.join(PRESETS)}.")
    if (seats := _SEATS.get(query.get("seats", "1"))) is None:
        raise ValueError(f"seats is a whole number from 1 to {MAX_SEATS}.")
    return preset.changed(f"{key}={query[key]}" for key in RULE_OPTIONS if key in query), seats


@lru_cache(maxsize=128)
def _summary(game: Game) -> dict[str, Any]:
    columns = awaited(analyst.columns(game))
    edge = edge_of(columns)
    return {
        "house_edge_pct": round(edge * 100, 6),
        "words": edge_in_words(edge),
        "decks": game.decks,
        "chart": chart_of(columns),
    }


def _page(rules: Rules, seats: int) -> dict[str, Any]:
    return {
        "presets": PRESETS,
        "preset": rules.preset,
        "query": query_for(rules, seats),
        "rules": [
            (option.label, option.choices[getattr(rules, key)])
            for key, option in RULE_OPTIONS.items()
            if option.choices
        ],
    }
