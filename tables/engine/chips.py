"""Amounts are whole hundredths of a chip, so that every payout is exact."""

CHIP = 100


def in_chips(amount: int) -> str:
    """Write an amount for people: 123750 is "1,237.5"."""
    whole, hundredths = divmod(abs(amount), CHIP)
    fraction = f".{hundredths:02}".rstrip("0") if hundredths else ""
    return f"{'-' if amount < 0 else ''}{whole:,}{fraction}"
