"""What follows registering, signing in or recovering an account."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import resolve_url
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme


def onward(request: HttpRequest, otherwise: str = settings.LOGIN_REDIRECT_URL) -> HttpResponse:
    return HttpResponseRedirect(next_page(request, otherwise))


def next_page(request: HttpRequest, otherwise: str) -> str:
    """The page that `?next=` names, if it is one of ours."""
    wanted = request.GET.get("next", "")
    is_ours = (
        wanted.startswith("/") and wanted.isprintable() and url_has_allowed_host_and_scheme(wanted, None)
    )
    return wanted if is_ours else resolve_url(otherwise)


def show_recovery_code(request: HttpRequest, news: str, code: str) -> None:
    messages.success(request, render_to_string("accounts/recovery_code.html", {"news": news, "code": code}))
