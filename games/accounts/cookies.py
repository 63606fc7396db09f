from typing import Any

from django.conf import settings


def cookie_options(max_age: int, *, for_scripts: bool = False) -> dict[str, Any]:
    """For `set_cookie`. An age of 0 deletes the cookie."""
    return {
        "max_age": max_age,
        "secure": settings.SESSION_COOKIE_SECURE,
        "httponly": not for_scripts,
        "samesite": settings.SESSION_COOKIE_SAMESITE,
    }
