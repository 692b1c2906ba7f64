"""The address to hand to someone else, and its QR code."""

import ipaddress

import segno
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.http.request import split_domain_port

_LONGEST_HOST = 253 + len(":65535")


def public_url(request: HttpRequest, path: str) -> str:
    """`path` at the configured address, else at the network's if the request came by loopback."""
    if len(host := request.get_host()) > _LONGEST_HOST:
        raise DisallowedHost("The Host header is longer than any name.")
    own = f"{request.scheme}://{host}"
    shared = settings.PUBLIC_URL or (settings.LAN_URL if _is_loopback(own) else "")
    return (shared or own) + path


def is_local_only(request: HttpRequest) -> bool:
    """Whether a link from `public_url` works on this computer alone."""
    return _is_loopback(public_url(request, "/"))


def qr_svg(url: str) -> str:
    """A QR code as an SVG data URL, for an `img`. It scales, and brings its own white margin."""
    return segno.make_qr(url, error="m").svg_data_uri(light="#fff", border=4, omitsize=True)


def _is_loopback(url: str) -> bool:
    host = split_domain_port(url.split("/")[2])[0].strip("[]")
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
