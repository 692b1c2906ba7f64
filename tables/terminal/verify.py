"""Check the downloaded record of a shoe against its seed."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import msgspec

from tables.odds.shoe_record import ShoeRecord, checks
from tables.terminal.options import print_json, refuse


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a record from a shoe's page")
    parser.add_argument(
        "--commitment", type=str.lower, metavar="HASH", help="the commitment seen before the deal"
    )
    parser.add_argument("--contribution", metavar="VALUE", help="the value sent with your bet")
    parser.add_argument(
        "--values", type=str.split, metavar='"A B ..."', help="all the values of the first deal"
    )
    parser.add_argument("--decks", type=int, metavar="N", help="the decks at the first deal")
    parser.add_argument("--json", action="store_true", help="print one line of JSON")


def run(args: Namespace) -> int:
    try:
        record = msgspec.json.decode(args.file.read_bytes(), type=ShoeRecord)
    except OSError as error:
        return refuse("verify", f"cannot read {args.file}: {error.strerror}.")
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        return refuse("verify", f"{args.file} is not the record of a shoe: {error}")
    found = list(
        checks(
            record,
            seen=args.commitment,
            sent=args.contribution,
            values=args.values,
            decks=args.decks,
        )
    )
    verified = all(check.passed for check in found)
    if args.json:
        print_json({"verified": verified, "checks": [check._asdict() for check in found]})
    else:
        for check in found:
            print(f"{'ok' if check.passed else 'FAILED':<8}{check.finding}")
        if not verified:
            print(f"Shoe {record.shoe} does NOT verify.")
        elif None in (args.commitment, args.values, args.decks):
            print(f"The record of shoe {record.shoe} is consistent.")
            print("Give --commitment, --values and --decks to show that it was fixed in advance.")
        else:
            print(f"Shoe {record.shoe} is verified.")
    return 0 if verified else 1
