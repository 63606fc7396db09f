"""The only pages that can be framed. They read no cookie, and do nothing in anyone's name."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any, cast
from urllib.parse import quote, urlsplit

from csp.constants import NONE
from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET, require_http_methods

from corpora.errors import Refusal
from games.accounts.tokens import new_token
from games.lms.actions import registering
from games.lms.actions.assigning import signed_answer
from games.lms.actions.launches import STALE, Step, platform_asking
from games.lms.addresses import origin_of, tool_at
from games.lms.queries.launches import launch_from_frame
from games.lms.views.forms import LoginForm, RegistrationForm
from games.models import LmsLaunch


def _refusing_in_the_frame(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def wrapped(request: HttpRequest, **arguments: str) -> HttpResponse:
        try:
            return view(request, **arguments)
        except Refusal as refusal:
            return _page(request, "lms/framed.html", {"refusal": refusal}, status=HTTPStatus.BAD_REQUEST)

    return wrapped


@csrf_exempt
@require_http_methods(["GET", "POST"])
@_refusing_in_the_frame
def login(request: HttpRequest) -> HttpResponse:
    asked = LoginForm(request.POST or request.GET).sent()
    platform_asking(tool_at(request), asked)
    context = {"begin": reverse("lms-begin", query=asked), "frame": new_token()}
    return _page(request, "lms/open.html", context)


@require_GET
def waiting(request: HttpRequest) -> HttpResponse:
    """Moodle and Canvas take a teacher's choice only from their frame, which cannot reach our tab."""
    launch = launch_from_frame(request.GET.get("frame", ""))
    step = launch.step if launch else Step.BEGUN
    return HttpResponse(step if step in (Step.CHOSEN, Step.OVER) else "", content_type="text/plain")


@require_GET
@_refusing_in_the_frame
def give_back(request: HttpRequest) -> HttpResponse:
    if (launch := launch_from_frame(request.GET.get("frame", ""))) is None:
        raise Refusal(STALE)
    return answer_page(request, launch)


def answer_page(request: HttpRequest, launch: LmsLaunch) -> HttpResponse:
    url, token = signed_answer(launch)
    only_target = origin_of(url) + quote(urlsplit(url).path, safe="/%")
    return _page(request, "lms/return.html", {"url": url, "token": token}, form_action=only_target)


@require_GET
@_refusing_in_the_frame
def register(request: HttpRequest, token: str) -> HttpResponse:
    if not request.GET:
        raise Refusal("Paste this link into your LMS, where it asks for a tool’s registration URL.")
    platform = registering.register(token, tool_at(request), **RegistrationForm(request.GET).sent())
    return _page(request, "lms/registered.html", {"platform": platform})


def _page(
    request: HttpRequest, template: str, context: dict[str, Any], status: int = 200, form_action: str = NONE
) -> HttpResponse:
    # Any ancestor, since a course may itself be shown inside another site.
    @csp_replace({"frame-ancestors": ["*"], "form-action": [form_action]})
    @xframe_options_exempt
    def draw(request: HttpRequest) -> HttpResponse:
        return render(request, template, context, status=status)

    return cast(HttpResponse, draw(request))
