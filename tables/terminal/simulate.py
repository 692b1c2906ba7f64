"""Measure the house edge by playing many rounds on the real engine."""

import secrets
from argparse import ArgumentParser, Namespace

from rich.console import Console
from rich.progress import Progress

from tables.odds import columns_for
from tables.odds.edge import edge_of
from tables.odds.simulation import Tally, simulate
from tables.terminal.options import (
    add_rule_options,
    name_of_rules,
    print_json,
    refuse,
    rules_from,
    whole_number,
)


def add_arguments(parser: ArgumentParser) -> None:
    add_rule_options(parser)
    parser.add_argument(
        "--rounds",
        type=whole_number(1, 10**9),
        default=100_000,
        metavar="N",
        help="default: 100000",
    )
    parser.add_argument("--seed", metavar="S", help="any text; a seed always gives the same result")
    parser.add_argument("--json", action="store_true", help="print one line of JSON")


def run(args: Namespace) -> int:
    try:
        rules = rules_from(args)
    except ValueError as error:
        return refuse("simulate", error)
    seed = secrets.token_hex(4) if args.seed is None else args.seed
    tally = Tally()
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task(f"Playing {args.rounds:,} rounds", total=args.rounds)
        columns = columns_for(rules)
        for batch in simulate(rules, columns, args.rounds, seed):
            tally += batch
            progress.advance(task, batch.rounds)
    calculated = edge_of(columns)
    if args.json:
        print_json(
            {
                "rounds": tally.rounds,
                "seed": seed,
                "house_edge_pct": round(tally.edge * 100, 6),
                "standard_error_pct": round(tally.standard_error * 100, 6),
                "calculated_edge_pct": round(calculated * 100, 6),
            }
        )
    else:
        rounds = f"{tally.rounds:,} round{'s' * (tally.rounds != 1)}"
        print(f"{rounds} of {name_of_rules(args)}, seed {seed!a}.")
        print(
            f"House edge, as played: {tally.edge:.3%} (standard error {tally.standard_error:.3%})"
        )
        print(f"House edge, calculated for a fresh shuffle every round: {calculated:.3%}")
    return 0
