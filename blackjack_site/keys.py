"""Whether a secret key is the one that a site's players signed in under."""

from django.core import signing


def key_fits(key: str) -> bool:
    """Judged by the latest sign-in. Any key fits a site that has none."""
    from django.contrib.sessions.backends.db import SessionStore
    from django.contrib.sessions.models import Session

    latest = Session.objects.order_by("expire_date").last()
    try:
        if latest:
            signing.Signer(key=key, salt=SessionStore().key_salt).unsign(latest.session_data)
    except signing.BadSignature:
        return False
    return True
