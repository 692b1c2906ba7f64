"""Tables. The panel only reads them: each action is a command to the table's own consumer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern

from tables.admin.base import (
    ReadOnlyAdmin,
    ago,
    choice_filter,
    name_has,
    page,
    require,
    search_words,
)
from tables.engine import Refused
from tables.engine.table import TableState, commands, kind_of
from tables.live import sync_api
from tables.models import Table
from tables.store.tables import state_of


@dataclass(frozen=True)
class Action:
    # Made from the number of the round that the operator was looking at.
    command: Callable[[int], commands.Command]
    label: str
    effect: str
    done: str


ACTIONS = {
    "pause": Action(
        lambda _: commands.Pause(),
        "Pause",
        "A round in progress is played out first. Only staff can resume the table.",
        "Paused. A round in progress is played out first.",
    ),
    "resume": Action(
        lambda _: commands.Resume(), "Resume", "Betting opens again.", "The table is open."
    ),
    "void": Action(
        commands.Void,
        "Void the round",
        "Every stake in this round goes back to its player, and the shoe is replaced.",
        "The round is void, and every stake is back.",
    ),
    "close": Action(
        lambda _: commands.Close(),
        "Close",
        "A round in progress is played out first. The history stays. It cannot be reopened.",
        "Closed. A round in progress is played out first.",
    ),
}


def _on_offer(state: TableState) -> list[str]:
    if state.status == "closed":
        return []
    void = ["void"] if state.in_round else []
    if state.pending == "closed":
        return void
    pausing = "paused" in (state.status, state.pending)
    return ["resume" if pausing else "pause", *void, "close"]


def _seats(state: TableState) -> list[dict[str, Any]]:
    """Named field by field: the state itself, with its shoe, never reaches a template."""
    spots = state.round.spots
    return [
        {
            "name": seat.name,
            "player": seat.player,
            "away": state.away_since(seat.player) is not None,
            "stake": None
            if kind_of(state).hides_bets(state)
            else spots[seat.id].stake
            if seat.id in spots
            else 0,
            "net": seat.net,
        }
        for seat in sorted(state.seats.values(), key=lambda seat: seat.place or 0)
    ]


class TableAdmin(ReadOnlyAdmin[Table]):
    list_display = ("table", "standing", "players", "active")
    list_filter = (
        choice_filter(
            "Status",
            {
                "live": ("Live now", Q(awake=True) & ~Q(status=Table.Status.CLOSED)),
                **{status.value: (status.label, Q(status=status)) for status in Table.Status},
            },
        ),
        choice_filter(
            "Kind",
            {
                "public": ("Public", Q(public=True)),
                "private": ("Invite-only", Q(public=False, is_night=False)),
                "night": ("Game nights", Q(is_night=True)),
            },
        ),
    )
    search_fields = ("name",)
    search_help_text = "Table name"
    ordering = ("-awake", "-active_at")

    def get_urls(self) -> list[URLPattern]:
        return [self.route("<int:pk>/do/<slug:name>/", self.act, "act"), *super().get_urls()]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return super().get_queryset(request).defer("state", "token", "code")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Table], search_term: str
    ) -> tuple[QuerySet[Table], bool]:
        words = search_words(search_term)
        return queryset.filter(*(name_has(word) | Q(slug=word) for word in words)), False

    @admin.display(ordering="name")
    def table(self, table: Table) -> str:
        return render_to_string("admin/table_name.html", {"table": table})

    @admin.display(ordering="status", description="Status")
    def standing(self, table: Table) -> str:
        return "Live" if table.awake and table.status == "open" else table.get_status_display()

    @admin.display(ordering="-seated", description="Seated")
    def players(self, table: Table) -> str:
        return f"{table.seated} of {table.seats}"

    @admin.display(ordering="-active_at", description="Last active")
    def active(self, table: Table) -> str:
        return ago(table.active_at)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        table = self.find(request, object_id)
        state = state_of(table)
        return page(
            self.admin_site,
            request,
            "table.html",
            title=table.name,
            table=table,
            seats=_seats(state),
            number=state.number,
            phase=state.round.phase,
            pending=state.pending,
            on_table=None if kind_of(state).hides_bets(state) else state.open_stakes,
            settings=state.settings,
            actions=[(name, ACTIONS[name].label) for name in _on_offer(state)],
            rounds=table.rounds.order_by("-number").values("number", "voided", "ended_at")[:10],
        )

    def act(self, request: HttpRequest, pk: int, name: str) -> HttpResponse:
        require(request, "tables.change_table")
        table = self.find(request, pk)
        if (action := ACTIONS.get(name)) is None:
            raise Http404
        number = state_of(table).number
        if request.method != "POST":
            title = f"{action.label}?" if name == "void" else f"{action.label} the table?"
            context = {"title": title, "table": table, "action": action, "final": name == "close"}
            return page(self.admin_site, request, "table_action.html", number=number, **context)
        # A second tap, or a round that came unstuck meanwhile, must not void the next one.
        seen = number if request.POST.get("round") == str(number) else 0
        try:
            sync_api.submit(table.pk, action.command(seen), by=None)
        except Refused as refusal:
            messages.error(request, refusal.message)
        else:
            self.log_change(request, table, f"{action.label} (round {number}).")
            messages.success(request, action.done)
        return redirect("admin:tables_table_change", table.pk)
