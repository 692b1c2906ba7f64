"""Who may open which table's pages."""

from django.http import Http404, HttpRequest

from tables.models import Table
from tables.players.models import Player
from tables.store.tables import may_see


def visitor(request: HttpRequest) -> Player | None:
    """The signed-in player, guest or not."""
    return request.user if isinstance(request.user, Player) else None


def visible_table(request: HttpRequest, slug: str) -> Table:
    """The table, if this visitor may see it. A hidden table and a missing one look the same."""
    table = Table.objects.filter(slug=slug).first()
    if table is None or not may_see(table, visitor(request)):
        raise Http404
    return table
