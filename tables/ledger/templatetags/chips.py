from django import template

from tables.ledger.amounts import format_chips

register = template.Library()


@register.filter
def chips(amount: int | str | None) -> str:
    """123750 is "1,237.5"; a missing amount is blank."""
    return "" if amount is None or amount == "" else format_chips(int(amount))


@register.filter
def signed_chips(amount: int) -> str:
    """A change, which always shows its direction: "+25", "0", or 25 after a true minus sign."""
    sign = "+" if amount > 0 else "\N{MINUS SIGN}" if amount < 0 else ""
    return sign + format_chips(abs(amount))


@register.filter
def trend(amount: int) -> str:
    """The CSS class that colours a change."""
    return "gain" if amount > 0 else "loss" if amount < 0 else ""
