"""A school's tablets often ask for English, so a device with no language chosen takes its class's."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation

from games.accounts.models import SchoolClass
from games.accounts.sessions import cookie_options


def render_for_class(
    request: HttpRequest, school_class: SchoolClass | None, template: str, context: dict[str, Any]
) -> HttpResponse:
    """A way in to a class. The pages that follow it keep the language, until the switch changes it."""
    if settings.LANGUAGE_COOKIE_NAME in request.COOKIES or not (school_class and school_class.page_language):
        return render(request, template, context)
    translation.activate(school_class.page_language)
    response = render(request, template, context)
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        school_class.page_language,
        **cookie_options(settings.LANGUAGE_COOKIE_AGE),
    )
    return response
