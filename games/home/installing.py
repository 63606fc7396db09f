"""What a browser needs to put the site on a home screen. There is no service worker, so no page is kept."""

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.shared.wording import active_language

_PAPER = "#fbf8f1"
_ICONS = (("icon-192", 192, "any"), ("icon-512", 512, "any"), ("icon-maskable", 512, "maskable"))


@require_safe
def manifest(_request: HttpRequest) -> JsonResponse:
    """Not a static file, since an installed copy looks for changes at the address that it came from."""
    home = reverse("home")
    fields = {
        "name": _("The Shannon Game"),
        "short_name": _("Shannon"),
        "lang": active_language(),
        "id": home,
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "icons": [
            {
                "src": static(f"pictures/{name}.png"),
                "sizes": f"{px}x{px}",
                "type": "image/png",
                "purpose": use,
            }
            for name, px, use in _ICONS
        ],
        "shortcuts": [
            {"name": _("The daily"), "url": reverse("daily")},
            {"name": _("Enter a code"), "url": reverse("find-room")},
        ],
    }
    return JsonResponse(fields, content_type="application/manifest+json")
