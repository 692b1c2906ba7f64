"""What monitors ask of one process: is it well, and what has it counted."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from tables.live import lifecycle


@never_cache
async def healthz(request: HttpRequest) -> HttpResponse:
    if lifecycle.healthy():
        return HttpResponse("ok\n", "text/plain")
    return HttpResponse("cannot reach the database or Redis\n", "text/plain", status=503)


@never_cache
async def metrics(request: HttpRequest) -> HttpResponse:
    """Only a token opens this: behind a proxy or a tunnel, everyone seems to be on loopback."""
    offered = request.headers.get("Authorization", "")
    if settings.METRICS_TOKEN and constant_time_compare(
        offered, f"Bearer {settings.METRICS_TOKEN}"
    ):
        return HttpResponse(generate_latest(), CONTENT_TYPE_LATEST)
    return HttpResponse("not found\n", "text/plain", status=404)
