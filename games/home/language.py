"""The switch between the languages of pages."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.i18n import set_language


def language(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        context = {"languages": settings.LANGUAGES, "next": request.GET.get("next") or "/"}
        return render(request, "home/language.html", context)
    return set_language(request)
