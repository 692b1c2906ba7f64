"""A finished round as steps to replay, each with its events and its sentence."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.html import conditional_escape, escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext_lazy

from tables.engine.chips import in_chips
from tables.store.history import StoredEvent

_RANKS = {
    "A": pgettext_lazy("rank", "ace"),
    "T": "10",
    "J": pgettext_lazy("rank", "jack"),
    "Q": pgettext_lazy("rank", "queen"),
    "K": pgettext_lazy("rank", "king"),
}
_CARDS = {
    "S": gettext_noop("%(rank)s of spades"),
    "H": gettext_noop("%(rank)s of hearts"),
    "D": gettext_noop("%(rank)s of diamonds"),
    "C": gettext_noop("%(rank)s of clubs"),
}
_MOVES = {
    "hit": gettext_noop("%(name)s hits."),
    "stand": gettext_noop("%(name)s stands."),
    "double": gettext_noop("%(name)s doubles for %(chips)s more."),
    "split": gettext_noop("%(name)s splits for %(chips)s more."),
    "surrender": gettext_noop("%(name)s surrenders."),
}


class ReplayStep(NamedTuple):
    """`sentence` is HTML, so that a right-to-left name is isolated within it."""

    sentence: SafeString
    events: list[StoredEvent]


def steps_of(events: Sequence[StoredEvent]) -> list[ReplayStep]:
    """Tell the round from its deal on. It holds no card that was not turned over."""
    steps: list[ReplayStep] = []
    names: dict[int, SafeString] = {}
    outcomes = [event for event in events if event["type"] in ("result", "settled")]
    for event in events:
        seat, shown = event.get("seat"), [event]
        match event["type"]:
            case "deal":
                names = {each["seat"]: _isolated(each["name"]) for each in event["seats"]}
                sentence = _html(_("The bets are in."))
            case "round_over" if event["voided"]:
                sentence, shown = _html(_("The round is voided, and every stake goes back.")), []
            case "round_over":
                sentence, shown = _html(_("The round is settled.")), outcomes
            case "discards_shuffled":
                sentence = _html(_("The shoe runs out, and the discards are shuffled in."))
                shown = []
            case "card" | "reveal" | "peek" if seat is None:
                sentence = _of_dealer(event)
            case "card" | "insurance" | "move" | "forfeit":
                sentence = _of_player(event, names[event["seat"]])
            case _:
                continue
        steps.append(ReplayStep(sentence, shown))
    return steps


def _of_dealer(event: StoredEvent) -> SafeString:
    match event["type"]:
        case "peek" if event["natural"]:
            return _html(_("The dealer peeks, and has blackjack."))
        case "peek":
            return _html(_("The dealer peeks, and has no blackjack."))
        case "reveal":
            return _html(_("The dealer turns over the %(card)s: %(total)s."), **_drawn(event))
        case _ if event["card"] is None:
            return _html(_("The dealer takes a card face down."))
    # Translators: The card is "ace of spades", and the total is "16" or "soft 17".
    return _html(_("The dealer gets the %(card)s: %(total)s."), **_drawn(event))


def _of_player(event: StoredEvent, name: SafeString) -> SafeString:
    match event["type"]:
        case "card" if event["hand"]:
            text = _("%(name)s gets the %(card)s on hand %(number)s: %(total)s.")
            return _html(text, name=name, number=event["hand"] + 1, **_drawn(event))
        case "card":
            return _html(_("%(name)s gets the %(card)s: %(total)s."), name=name, **_drawn(event))
        case "insurance" if event["amount"]:
            text = _("%(name)s insures for %(chips)s.")
            return _html(text, name=name, chips=in_chips(event["amount"]))
        case "insurance":
            return _html(_("%(name)s takes no insurance."), name=name)
        case "move" if event["automatic"]:
            return _html(_("%(name)s stands without being asked."), name=name)
        case "move":
            return _html(_(_MOVES[event["move"]]), name=name, chips=in_chips(event["cost"]))
    return _html(_("%(name)s is away or out of time."), name=name)


def _drawn(event: StoredEvent) -> Mapping[str, object]:
    """The card that an event shows, and the total that it makes."""
    (rank, suit), points = event["card"], event["total"]
    soft = event["soft"] and points != 21
    return {
        "card": _(_CARDS[suit]) % {"rank": _RANKS.get(rank, rank)},
        "total": _("soft %(points)s") % {"points": points} if soft else points,
    }


def _isolated(name: str) -> SafeString:
    return format_html("<bdi>{}</bdi>", name)


def _html(text: str, **values: object) -> SafeString:
    escaped = {name: conditional_escape(str(value)) for name, value in values.items()}
    return SafeString(escape(text) % escaped)
