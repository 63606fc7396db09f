"""A launch, in the game's own window."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET, require_http_methods, require_POST, require_safe
from pylti1p3.registration import Registration

from corpora.errors import Refusal
from games.accounts.arriving import show_recovery_code
from games.accounts.forms import ConfirmForm
from games.accounts.queries import current_account
from games.accounts.sessions import cookie_options, start_session
from games.accounts.tokens import new_token
from games.classroom.views.making_way import make_way
from games.lms.actions import launches
from games.lms.actions.admitting import Arrival, admit, admit_with_new_account
from games.lms.actions.keys import tool_key
from games.lms.actions.launches import CHOOSING_LIFETIME, LAUNCH_LIFETIME, STALE, Step
from games.lms.addresses import tool_at
from games.lms.queries.launches import identities_of, message_of
from games.lms.views.forms import LoginForm, NewAccountForm
from games.models import LmsLaunch
from games.shared.rations import Ration

BROWSER_COOKIE = "guessgame_launch"

_LAUNCHES = Ration(20)

View = Callable[[HttpRequest], HttpResponse]


def refusing_on_a_page(view: View) -> View:
    """There is no page of ours to go back to."""

    @wraps(view)
    def wrapped(request: HttpRequest) -> HttpResponse:
        try:
            return view(request)
        except Refusal as refusal:
            status = HTTPStatus.UNAUTHORIZED if refusal.code == "unacceptable" else HTTPStatus.BAD_REQUEST
            return render(request, "lms/refused.html", {"refusal": refusal}, status=status)

    return wrapped


def own_launch(request: HttpRequest) -> LmsLaunch:
    return launches.launch_in_browser(request.GET.get("ticket", ""), request.COOKIES.get(BROWSER_COOKIE, ""))


@require_safe
def keys(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"keys": [Registration.get_jwk(tool_key().public_pem)]})


@require_GET
@refusing_on_a_page
def begin(request: HttpRequest) -> HttpResponse:
    tool, asked = tool_at(request), LoginForm(request.GET).sent()
    _LAUNCHES.take(request)
    # Whoever knows the frame's secret gets the teacher's choice, so another site's link may not name one.
    is_from_frame = request.headers.get("Referer", "").partition("?")[0] == tool.login_url
    frame = request.GET.get("frame", "") if is_from_frame else ""
    browser = request.COOKIES.get(BROWSER_COOKIE) or new_token()
    response = HttpResponseRedirect(launches.begin_launch(tool, asked, browser, frame))
    seconds = int((LAUNCH_LIFETIME + CHOOSING_LIFETIME).total_seconds())
    response.set_cookie(BROWSER_COOKIE, browser, **cookie_options(seconds))
    return response


@csrf_exempt
@require_POST
@refusing_on_a_page
def launch(request: HttpRequest) -> HttpResponse:
    return redirect(reverse("lms-arrive", query={"ticket": launches.receive_token(request)}))


@require_http_methods(["GET", "POST"])
@refusing_on_a_page
def arrive(request: HttpRequest) -> HttpResponse:
    launch = own_launch(request)
    if launch.step != Step.VERIFIED:
        return where_it_led(request, launch)
    message = message_of(launch)
    if message.teaches and not identities_of(launch.platform, message).exists():
        return _ask_which_account(request, launch)
    return _enter(request, admit(launch))


def where_it_led(request: HttpRequest, launch: LmsLaunch) -> HttpResponse:
    """For Back. It signs nobody in."""
    if launch.player_id is None or launch.player_id != request.user.pk:
        raise Refusal(STALE)
    return redirect(_choosing(request) if launch.step == Step.CHOOSING else launch.landing)


def _ask_which_account(request: HttpRequest, launch: LmsLaunch) -> HttpResponse:
    """Keeping an account takes its password, since whoever left it signed in may be someone else."""
    account, choice = current_account(request), request.POST.get("account")
    can_keep = account and account.may_teach and account.has_usable_password()
    keeping = ConfirmForm(request) if can_keep else None
    if keeping and choice != "keep":
        keeping.is_bound = False
    if keeping and keeping.is_valid():
        return _enter(request, admit(launch, account))
    naming = NewAccountForm(
        request.POST if choice == "new" else None, initial={"name": message_of(launch).name}
    )
    if naming.is_valid():
        arrival, code = admit_with_new_account(launch, **naming.cleaned_data)
        response = _enter(request, arrival)
        show_recovery_code(request, _("Your course signs you in on any device."), code)
        return response
    return render(request, "lms/account.html", {"account": account, "keeping": keeping, "naming": naming})


def _enter(request: HttpRequest, arrival: Arrival) -> HttpResponse:
    response = redirect(_choosing(request) if arrival.must_choose else arrival.landing)
    if request.user.pk != arrival.player.pk:
        make_way(request, response)
        start_session(request, arrival.player)
    if arrival.lacks_its_work:
        messages.info(request, _("That assignment is not ready. Ask your teacher to open it."))
    return response


def _choosing(request: HttpRequest) -> str:
    return reverse("lms-choose", query={"ticket": request.GET["ticket"]})
