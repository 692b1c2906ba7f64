"""What a username may hold. Two are the same if `caseless` spells them alike."""

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

USERNAME_LIMIT = 40

# Django's own rule has no marks, without which Hindi or Thai cannot be spelled.
_USERNAME = regex.compile(r"(?:[\p{L}\p{N}]\p{M}{0,4}|[@.+_-])+")


def validate_username(username: str) -> None:
    if not _USERNAME.fullmatch(username):
        message = _("Use only letters, digits and @ . + - _, with no spaces.")
        raise ValidationError(message, code="invalid")
