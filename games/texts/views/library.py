"""Following the library's arrival, and asking for another language of it."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from corpora.errors import Refusal
from corpora.library.actions import want
from corpora.library.catalogue import entries_in
from games.accounts.access import teacher
from games.shared.lookups import found


@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    return render(request, "texts/library_update.html")


@require_POST
def add(request: HttpRequest) -> HttpResponse:
    teacher(request)
    entries = found(entries_in(request.POST.get("language", "")) or None)
    if not settings.LIBRARY_IS_ON:
        raise Refusal("The site’s operator has switched the library off.")
    want(entries)
    return redirect(reverse("texts", fragment="library"))
