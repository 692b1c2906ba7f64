"""Make the README's pictures on a throwaway site."""

import os
import tempfile
from pathlib import Path

import django

IMAGES = Path(__file__).resolve().parents[2] / "docs" / "images"

with tempfile.TemporaryDirectory() as data:
    os.environ.update(
        DJANGO_SETTINGS_MODULE="blackjack_site.settings",
        DATA_DIR=data,
        DATABASE_URL="",
        REDIS_URL="",
    )
    django.setup()
    from tests.browser.night import screenshots as night
    from tests.browser.table import screenshots as table
    from tests.support.browser import chromium
    from tests.support.site import Site

    with Site() as site, chromium() as browser:
        table.photograph(site, browser, IMAGES)
        night.photograph(site, browser, IMAGES)
