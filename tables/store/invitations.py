"""A table's unguessable link and its short code."""

import secrets

from django.utils.crypto import get_random_string

from tables.models import Table

# No letters or digits that look alike, and no vowels to spell words with.
CODE_ALPHABET = "BCDFGHJKMNPQRSTVWXZ23456789"
CODE_LENGTH = 6


def new_invitation() -> dict[str, str]:
    """Draw the `token` and `code` of a table."""
    while True:
        code = get_random_string(CODE_LENGTH, CODE_ALPHABET)
        if not Table.objects.filter(code=code).exists():
            return {"token": secrets.token_urlsafe(16), "code": code}


def find_by_code(typed: str) -> Table | None:
    """Find a table by its code as people type it: in any case, with spaces or dashes."""
    code = "".join(character for character in typed.upper() if character.isalnum())
    return Table.objects.filter(code=code).first() if code.isascii() else None
