"""A visitor who reads the pseudo-language, and minds every page that has any English left."""

import re

from django.test import Client

from tests.words.english import bare_english
from tests.words.pseudo import LANGUAGE, pseudo

_NOT_WORDS = ["UTC", "testserver", re.compile(r"[\d.]+[kMB]")]
# Django does not escape its own labels for these, and its own translations need no escaping.
_DJANGOS_TICK_BOXES = re.compile(r'<input [^>]*"action-(toggle|select)"[^>]*>')


class Reader(Client):
    """`own` are the names and reasons that the test typed. It follows redirects."""

    def __init__(self, player, *own):
        super().__init__(headers={"Accept-Language": LANGUAGE, "Accept": "text/html"})
        self.own = [*own, *_NOT_WORDS]
        if player:
            self.force_login(player)

    def read(self, path, form=None, *, status=200, shows=None):
        """Get a page, or post a form to it. `shows` is text that proves which state it is in."""
        page = self.get(path, follow=True) if form is None else self.post(path, form, follow=True)
        assert page.status_code == status, page.status_code
        english = bare_english(_DJANGOS_TICK_BOXES.sub("", page.text), *self.own)
        assert not english, english
        assert shows is None or _translated_letters(pseudo(shows)) in _translated_letters(page.text)
        return page


def _translated_letters(html):
    """Without the markup and the values, so that a message is found by its words alone."""
    return re.sub(r"[\W\d_a-zA-Z]", "", html)
