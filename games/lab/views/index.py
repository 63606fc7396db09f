from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.lab.tags.lab_pages import PAGES


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "lab/index.html", {"pages": PAGES})
