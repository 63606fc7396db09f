"""The switch between the languages of pages. A teacher's lessons and classes change with it."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.i18n import set_language

from games.classroom.actions.classes import set_classes_language
from games.models import Room
from games.rooms.actions.hosting import set_page_language


def language(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        context = {"languages": settings.LANGUAGES, "next": request.headers.get("Referer", "/")}
        return render(request, "home/language.html", context)
    chosen = request.POST.get("language", "")
    if request.user.pk and chosen in dict(settings.LANGUAGES):
        set_page_language(Room.objects.with_console().filter(host=request.user.pk), chosen)
        set_classes_language(request.user.pk, chosen)
    return set_language(request)
