"""A night's report as the results page and the big screen show it: awards in words, and a chart."""

from typing import NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from tables.analysis.awards import Award
from tables.analysis.night import NightReport, report_on
from tables.engine.chips import CHIP, in_chips
from tables.engine.table import Night, TableState
from tables.models import Table
from tables.views.charts import Chart, Series, line_chart


class AwardCard(NamedTuple):
    icon: str
    title: str
    names: list[str]
    reason: str


def finale_context(
    request: HttpRequest, table: Table, state: TableState, night: Night
) -> dict[str, object]:
    """A request for `?whole` waits for every award, and may raise Unavailable."""
    report = report_on(table, state, night, whole="whole" in request.GET)
    return {
        "report": report,
        "awards": [card_for(award) for award in report.awards],
        "chart": _stacks_chart(report, night) if report.podium else None,
    }


def card_for(award: Award) -> AwardCard:
    values = award.values
    match award.key:
        case "best_decisions":
            reason = ngettext(
                "The best move %(best)s time out of %(decisions)s",
                "The best move %(best)s times out of %(decisions)s",
                values["best"],
            )
            return AwardCard("hint", _("Best decisions"), award.names, reason % values)
        case "luckiest":
            count = round(values["luck"] / CHIP)
            reason = ngettext(
                "%(chips)s chip better than the odds", "%(chips)s chips better than the odds", count
            ) % {"chips": in_chips(count * CHIP)}
            return AwardCard("luck", _("Luckiest"), award.names, reason)
        case "biggest_comeback":
            amounts = {name: in_chips(amount) for name, amount in values.items()}
            # Translators: Both are amounts of chips.
            reason = _("Climbed %(climb)s from %(depth)s down") % amounts
            return AwardCard("chart", _("Biggest comeback"), award.names, reason)


def _stacks_chart(report: NightReport, night: Night) -> Chart:
    series = [
        Series(each.seat.name, [None if net is None else night.stack + net for net in each.course])
        for each in report.standings
    ]
    rounds = (str(number + 1) for number in range(night.played))
    steps = [pgettext("before the first round", "Start"), *rounds]
    return line_chart(series, title=_("Every stack after each round"), x_labels=steps)
