"""Finding the game night that a request is about."""

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from tables.engine.table import Night, TableState
from tables.models import Table
from tables.store.tables import state_of
from tables.views.access import NotFoundWithNotice, visible_table
from tables.views.notices import HOST_ONLY, Notice

_NOT_A_NIGHT = Notice(
    404,
    _("This table is not a game night"),
    _("To hold one, choose “Host a game night” in the lobby."),
)


def night_at(table: Table) -> tuple[TableState, Night]:
    state = state_of(table)
    if state.night is None:
        raise NotFoundWithNotice(_NOT_A_NIGHT)
    return state, state.night


def hosted_table(request: HttpRequest, slug: str) -> Table:
    table = visible_table(request, slug)
    if table.host_id is None or table.host_id != request.user.pk:
        raise NotFoundWithNotice(HOST_ONLY)
    return table
