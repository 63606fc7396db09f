"""A launch's steps, from the platform's request to log in, to a verified message in the right browser.

The token arrives by a cross-site POST, with no cookies. So that request only earns a ticket, and the GET that
follows must bring both the ticket and the cookie that was set when the launch began.
"""

from datetime import timedelta
from secrets import token_urlsafe
from urllib.parse import urlencode

from django.http import HttpRequest
from django.utils import timezone

from corpora.errors import Refusal
from corpora.marks import translatable
from games.accounts.tokens import new_token, token_hash
from games.lms.actions.verifying import unacceptable, verified_message
from games.lms.addresses import Tool
from games.lms.calling import Caller
from games.models import LmsInvitation, LmsLaunch, LmsPlatform

LAUNCH_LIFETIME = timedelta(minutes=10)
CHOOSING_LIFETIME = timedelta(hours=1)
STALE = translatable("That link has expired or been used. Open the game from your course again.")

Step = LmsLaunch.Step


def platform_asking(tool: Tool, login: dict[str, str]) -> LmsPlatform:
    platforms = LmsPlatform.objects.filter(issuer=login["iss"])
    if login["client_id"]:
        platforms = platforms.filter(client_id=login["client_id"])
    if len(platforms) != 1:
        raise Refusal("This site’s operator has not registered your LMS.")
    if login["target_link_uri"].partition("?")[0] != tool.launch_url:
        raise unacceptable("target_link_uri")
    Caller(platforms[0].addresses).check(platforms[0].login_url)
    return platforms[0]


def begin_launch(tool: Tool, login: dict[str, str], browser: str, frame: str) -> str:
    """Gives the address at which the platform will vouch for this browser's user."""
    platform, state = platform_asking(tool, login), new_token()
    launch = platform.launches.create(
        expires_at=timezone.now() + LAUNCH_LIFETIME,
        state_hash=token_hash(state),
        nonce=token_urlsafe(),
        target=login["target_link_uri"],
        browser_hash=token_hash(browser),
        frame_hash=token_hash(frame) if frame else "",
    )
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": tool.launch_url,
        "state": state,
        "nonce": launch.nonce,
    }
    query |= {hint: login[hint] for hint in ("login_hint", "lti_message_hint") if login[hint]}
    return platform.login_url + ("&" if "?" in platform.login_url else "?") + urlencode(query)


def receive_token(request: HttpRequest) -> str:
    """Gives the ticket. The state is spent whether or not the token is good."""
    state_hash = token_hash(request.POST.get("state", ""))
    named = LmsLaunch.objects.filter(state_hash=state_hash, expires_at__gt=timezone.now())
    launch = named.select_related("platform").first()
    # Moodle sends an error in place of a token when its own half of the launch has been used.
    if not (launch and take_step(launch, Step.BEGUN, Step.OVER)) or "error" in request.POST:
        raise Refusal(STALE)
    message, ticket = verified_message(request, launch), new_token()
    named.update(step=Step.VERIFIED, message=message.model_dump_json(), ticket_hash=token_hash(ticket))
    return ticket


def launch_in_browser(ticket: str, browser: str) -> LmsLaunch:
    launches = LmsLaunch.objects.filter(ticket_hash=token_hash(ticket), expires_at__gt=timezone.now())
    if (launch := launches.select_related("platform").first()) is None:
        raise Refusal(STALE)
    if launch.browser_hash != token_hash(browser):
        take_step(launch, Step.VERIFIED, Step.OVER)
        raise Refusal(STALE)
    return launch


def take_step(launch: LmsLaunch, before: Step, after: Step, **fields: object) -> bool:
    """False if another request has taken it."""
    if after == Step.OVER:
        fields |= {"message": "", "item": None}
    return bool(LmsLaunch.objects.filter(pk=launch.pk, step=before).update(step=after, **fields))


def forget_expired() -> None:
    LmsLaunch.objects.filter(expires_at__lt=timezone.now()).delete()
    LmsInvitation.objects.filter(expires_at__lt=timezone.now()).delete()
