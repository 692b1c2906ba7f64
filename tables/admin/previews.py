"""A confirmation does only what its preview showed."""

import json
from hashlib import sha256

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _


class Preview:
    """The facts that a confirmation would act on. admin/previewed.html puts them in its form."""

    def __init__(self, *facts: object) -> None:
        self.digest = sha256(json.dumps(facts).encode()).hexdigest()

    def is_confirmed_by(self, request: HttpRequest) -> bool:
        """If it confirms other facts, the next page says so, and should be the new preview.

        A program that names no preview confirms the facts of now.
        """
        if request.method != "POST":
            return False
        if request.POST.get("previewed", self.digest) == self.digest:
            return True
        changed = _("Nothing was done, because something has changed. Here is how it stands now.")
        messages.warning(request, changed)
        return False
