"""The site's own settings, with a database that other processes can open."""

from blackjack_site.settings import *  # noqa: F403
from blackjack_site.settings import DATA_DIR, DATABASES

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
