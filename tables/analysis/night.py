"""All that is told of a finished night."""

from dataclasses import dataclass

from tables.analysis.awards import Award, awards_for
from tables.analysis.performance import performance_by_seat
from tables.analysis.standings import PodiumPlace, Standing, podium_of, standings_of
from tables.analysis.waiting import PATIENCE_SECONDS
from tables.engine.table import Night, TableState
from tables.models import Table
from tables.odds.service import Unavailable

_PODIUM_WAITS_SECONDS = 0.5


@dataclass(frozen=True)
class NightReport:
    """A night at which no round was played has no podium and no awards."""

    standings: list[Standing]
    podium: list[PodiumPlace]
    awards: list[Award]
    # Whether some awards are missing, because the play is still being judged.
    pending: bool = False

    @property
    def has_rebuys(self) -> bool:
        return any(standing.seat.rebuys for standing in self.standings)


def report_on(table: Table, state: TableState, night: Night, *, whole: bool) -> NightReport:
    """Only a `whole` report waits for the play to be judged, and may raise Unavailable."""
    try:
        judged = performance_by_seat(table, PATIENCE_SECONDS if whole else _PODIUM_WAITS_SECONDS)
    except Unavailable:
        if whole:
            raise
        judged = None
    standings = standings_of(table, state, night, judged or {})
    if not (podium := podium_of(standings)):
        return NightReport(standings, [], [])
    return NightReport(standings, podium, awards_for(standings), judged is None)
