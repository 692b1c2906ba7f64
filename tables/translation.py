"""Putting the engine's phrases into the language of the present request."""

from django.utils.translation import gettext, ngettext

from tables.engine.words import Phrase


def say(phrase: Phrase) -> str:
    return phrase.said(gettext, ngettext)
