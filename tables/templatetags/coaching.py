"""How a player has played, for the profile."""

from contextlib import suppress
from typing import Any

from django import template

from tables.models import Result
from tables.odds.service import Unavailable
from tables.players.models import Player
from tables.views.odds.verdicts import catch_up, habits_in, play_in

register = template.Library()

# The page does not wait for a long backlog: it says what is left, and the next visit goes on.
_PATIENCE_SECONDS = 5
_HABITS = 3


@register.simple_tag
def play_statistics(player: Player) -> dict[str, Any]:
    # A game night's chips are not the bankroll's, and its own results page judges it.
    results = Result.objects.filter(player=player, round__table__is_night=False)
    with suppress(Unavailable):
        catch_up(results, _PATIENCE_SECONDS)
    play = play_in(results)
    return {
        "play": play,
        # Rounded down, so that 100% means no mistake at all.
        "percent": play.best * 100 // max(1, play.decisions),
        "mistakes": -play.cost,
        "habits": habits_in(results, _HABITS),
        "unjudged": results.count() - play.rounds,
    }
