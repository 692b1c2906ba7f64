"""What a phone needs to put the site on its home screen."""

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

_RAIL = "#0c1512"


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {
            "src": static(f"images/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    return JsonResponse(
        {
            "name": _("Blackjack"),
            "description": _("Blackjack with friends, for play chips."),
            "lang": get_language(),
            "start_url": reverse("lobby"),
            "display": "standalone",
            "background_color": _RAIL,
            "theme_color": _RAIL,
            "icons": icons,
        },
        content_type="application/manifest+json",
    )
