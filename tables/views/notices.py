"""Pages that say why there is nothing to show, and offer the next step."""

from dataclasses import dataclass
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


class NextStep(NamedTuple):
    """A step besides the lobby. It is offered first, unless it is only an `aside`."""

    label: str
    url: str
    aside: bool = False


@dataclass(frozen=True)
class Notice:
    """`cards` is the hand drawn above the title, with "?" for a card face down."""

    status: int
    title: str
    advice: str
    cards: str = "? ? ?"
    asks_code: bool = False

    def page(
        self, request: HttpRequest | None, onward: NextStep | None = None, **context: object
    ) -> HttpResponse:
        """Without a request the page needs no session and no database."""
        context |= {"notice": self, "onward": onward}
        return render(request, "pages/notice.html", context, status=self.status)


UNKNOWN_TABLE = Notice(
    404,
    "No table here",
    "The address may be mistyped, or the table is invite-only. Open the invitation that you were"
    " sent, or type its code.",
    "4S ? 4H",
    asks_code=True,
)
STALE_INVITATION = Notice(
    404,
    "This invitation does not work",
    "The host has renewed it, or the link was cut short. Ask for the new link, or type the code.",
    asks_code=True,
)
CLOSED = Notice(
    410,
    "This table has closed",
    "Every hand was settled, and the chips are back in their bankrolls. Another table is waiting.",
)
REMOVED = Notice(
    404,
    "The host removed you from this table",
    "Any hand that you had in play is settled as usual, and you keep your bankroll."
    " You are welcome at other tables.",
)
HOST_ONLY = Notice(403, "Only the host can do that", "You can still play and watch at the table.")
