"""Launching the game from a platform, in the test's own process."""

from urllib.parse import parse_qsl, urlsplit

from django.test import Client
from django.utils import timezone
from lxml import html

from games.accounts.tokens import token_hash
from games.lms.actions.launches import LAUNCH_LIFETIME
from games.lms.claims import Message
from games.lms.views.launching import BROWSER_COOKIE
from games.models import LmsPlatform
from tests.support.lms_platform import CLIENT_ID, DEPLOYMENT_ID
from tests.support.teacher import in_days
from tests.support.world import Visitor

SITE = "http://testserver"


def registered(url):
    endpoints = {"login_url": f"{url}/auth", "token_url": f"{url}/token", "keys_url": f"{url}/keys"}
    return LmsPlatform.objects.create(
        name="School",
        addresses=[url],
        issuer=url,
        client_id=CLIENT_ID,
        deployment_ids=[DEPLOYMENT_ID],
        **endpoints,
    )


def connect(platform):
    platform.know_tool(*(f"{SITE}/lti/{each}/" for each in ("login", "launch", "keys")))
    platform.registration.set_tool_key_set(Client().get("/lti/keys/").json())
    return registered(platform.url)


def frame_of(platform, user, item="", course="course-1"):
    """The link in the frame, which has no cookies."""
    return html.fromstring(Client().get(platform.login_url(user, item, course)).text).get_element_by_id(
        "open"
    )


def vouched(platform, visitor, link):
    asking = visitor.http.get(link.get("href"), headers={"Referer": f"{SITE}/lti/login/?iss=any"})
    return platform.vouch(dict(parse_qsl(urlsplit(asking.url).query)))


def deliver(form):
    """From another site, so with no cookies."""
    return Client(enforce_csrf_checks=True).post("/lti/launch/", form)


def launch(platform, user, item="", visitor=None, course="course-1"):
    """Gives the visitor, with the page reached as `landed`. A new instructor takes a new account."""
    visitor = visitor or Visitor()
    visitor.frame = frame_of(platform, user, item, course)
    page = deliver(vouched(platform, visitor, visitor.frame))
    if page.status_code == 302:
        page = visitor.http.get(page.url, follow=True)
    if 'value="new"' in page.text and 'value="keep"' not in page.text:
        page = send(visitor, page, account="new", name=platform.users[user][0])
    visitor.landed = page
    return visitor


def send(visitor, page, **form):
    return visitor.http.post(page.wsgi_request.get_full_path(), form, follow=True)


def assign(platform, **choice):
    """Deep linking, up to the platform's having the item."""
    teacher = launch(platform, "teacher", "new")
    choice = choice or {"kind": "homework", "plan": "taster"}
    send(teacher, teacher.landed, deadline=in_days(3), **choice)
    teacher.returned = Client().get(teacher.frame.get("data-return"))
    platform.take_answer(dict(html.fromstring(teacher.returned.text).forms[0].fields))
    return teacher


def waiting_launches(teacher):
    """The pages, with forms, of a teacher's launches that are under way. No platform is running."""
    platform = registered("https://lms.example")
    course = platform.courses.create(deployment_id="d", context_id="c", school_class=teacher.school_class)
    course.assignments.create(link_id="set", arena=teacher.school_class.arenas.first())
    message = Message(subject="t", teaches=True, deployment_id="d", context_id="c", link_id="copied")
    teacher.http.cookies[BROWSER_COOKIE] = "BROWSER"
    for step in ("verified", "choosing"):
        platform.launches.create(
            step=step,
            expires_at=timezone.now() + LAUNCH_LIFETIME,
            state_hash=step,
            browser_hash=token_hash("BROWSER"),
            ticket_hash=token_hash(step),
            message=message.model_dump_json(),
            player=teacher.player,
        )
    return ["/lti/arrive/?ticket=verified", "/lti/choose/?ticket=choosing"]
