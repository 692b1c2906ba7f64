"""Short codes that are read off one screen and typed into another."""

from tables.typed.characters import decomposed, plain_digits, shapes


def plain_code(typed: str) -> str:
    """A code's capitals and digits, without the spaces or dashes between them."""
    return "".join(filter(str.isalnum, shapes(plain_digits(decomposed(typed)).upper())))
