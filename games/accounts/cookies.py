from typing import Any

from django.conf import settings


def cookie_options(max_age: int) -> dict[str, Any]:
    """Each of our cookies is as guarded as the session's. An age of 0 deletes it."""
    return {
        "max_age": max_age,
        "secure": settings.SESSION_COOKIE_SECURE,
        "httponly": settings.SESSION_COOKIE_HTTPONLY,
        "samesite": settings.SESSION_COOKIE_SAMESITE,
    }
