"""The options that the terminal commands share, and how they refuse a bad one."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable

from tables.engine.rules import PRESETS, RULE_OPTIONS, Rules
from tables.typed.numbers import read_count

BAD_USAGE = 2


def add_rule_options(parser: ArgumentParser) -> None:
    """Add --rules and --set."""
    parser.add_argument(
        "--rules",
        choices=list(PRESETS),
        default="house",
        type=str.lower,
        metavar="PRESET",
        help=f"{', '.join(PRESETS)} (default: house)",
    )
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help=f"change a rule; may be repeated. Keys: {', '.join(RULE_OPTIONS)}",
    )


def rules_from(args: Namespace) -> Rules:
    """Return the chosen rules, or raise ValueError naming the bad change."""
    return PRESETS[args.rules].changed(args.set)


def name_of_rules(args: Namespace) -> str:
    """Write "vegas rules with decks=1"."""
    changes = f" with {', '.join(args.set)}" if args.set else ""
    return f"{args.rules} rules{changes}"


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """Make an argument type for a number in this range."""

    def parse(text: str) -> int:
        try:
            number = read_count(text)
        except ValueError:
            number = None
        if number is None or not least <= number <= most:
            raise ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most:,}")
        return number

    return parse


def refuse(command: str, reason: object) -> int:
    """Say what is wrong with the command line, as argparse does, and return the exit status."""
    print(f"blackjack {command}: error: {reason}", file=sys.stderr)
    return BAD_USAGE


def print_json(line: object) -> None:
    """Print one line of JSON, at once: a program may be waiting on the pipe."""
    print(json.dumps(line), flush=True)
