"""Comparing what the bots were told with what the database holds."""

from collections import Counter
from itertools import pairwise

from tables.engine import Refused
from tables.ledger.accounts import bankroll_of
from tables.models import Result
from tables.protocol.showing import shown
from tables.store import codec
from tests.faults.chaos.books import fingerprint
from tests.support.history import replay_of


def chips_astray(opening, given, gamblers):
    """By player: how far the ledger is from the opening bankroll, gifts and the bots' results."""
    counted = Counter(opening)
    counted.update(given)
    for gambler in gamblers:
        counted[gambler.books.player] += gambler.books.net - gambler.books.staked
    astray = {player: bankroll_of(player).balance - chips for player, chips in counted.items()}
    return {player: amount for player, amount in astray.items() if amount}


def check_table(table, gamblers):
    moves = list(table.commands.values_list("command_id", "events"))
    applied = Counter(command_id for command_id, _ in moves)
    recorded = Counter(
        fingerprint([shown(event) for event in codec.EVENT_LIST.load(events)])
        for _, events in moves
    )
    for books in (gambler.books for gambler in gamblers if gambler.slug == table.slug):
        problems = [
            *books.problems,
            *_check_results(table, books),
            *_check_replies(applied, books),
            *(f"It was shown what is not on record: {it[:200]}" for it in books.shown - recorded),
        ]
        yield from (f"Table {table.pk}, player {books.player}: {problem}" for problem in problems)
    numbers = table.commands.order_by("id").values_list("round_number", flat=True)
    for earlier, later in pairwise(numbers):
        if later < earlier:
            yield f"Table {table.pk}: its record goes back from round {earlier} to round {later}."
    for played in table.rounds.all():
        try:
            list(replay_of(played))
        except (Refused, ValueError, LookupError) as error:
            yield f"Table {table.pk}: round {played.number} does not replay: {error!r}"


def _check_results(table, books):
    results = Result.objects.filter(round__table=table, player=books.player)
    stored = dict(results.values_list("round__number", "net"))
    for number in stored.keys() | books.nets.keys():
        if (paid := stored.get(number, 0)) != (counted := books.nets.get(number, 0)):
            yield f"Round {number} paid it {paid}, but it counted {counted}."


def _check_replies(applied, books):
    for command_id, replies in books.replies.items():
        # A command that was sent twice can be refused once, and then applied.
        all_refused = len(replies) == books.sends[command_id] and "unanswered" not in replies
        if "ack" in replies:
            if applied[command_id] != 1:
                yield f"An acknowledged command was stored {applied[command_id]} times."
            if {"late", "out_of_turn"} & set(replies[replies.index("ack") :]):
                yield f"The repeat of an applied command was refused: {replies}."
        elif all_refused and applied[command_id]:
            yield f"A command was applied, but refused as {replies}."
