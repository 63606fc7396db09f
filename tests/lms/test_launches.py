"""Only a genuine, fresh launch, in the browser that began it, gets anything."""

import time
from datetime import timedelta

import jwt
from django.test import Client
from django.utils import timezone
from lxml import html

from games.accounts.models import Player
from games.lms.actions.launches import forget_expired
from games.lms.claims import LTI
from games.models import LmsLaunch, LmsPlatform
from tests.support.course import deliver, frame_of, launch, vouched
from tests.support.lms_platform import CLIENT_ID, ROLE, key_pair
from tests.support.world import Visitor

LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"
ABSENT = object()


def begun(platform, user="teacher", item=""):
    visitor = Visitor()
    return visitor, vouched(platform, visitor, frame_of(platform, user, item))


def altered(form, changes=None, key=None, algorithm="RS256", **header):
    claims = jwt.decode(form["id_token"], options={"verify_signature": False}) | (changes or {})
    claims = {name: value for name, value in claims.items() if value is not ABSENT}
    header = {"kid": jwt.get_unverified_header(form["id_token"])["kid"]} | header
    key = None if algorithm == "none" else key or key_pair()[0]
    return form | {"id_token": jwt.encode(claims, key, algorithm, header)}


def refusal_of(response):
    assert response.status_code in (400, 401) and not response.cookies
    return html.fromstring(response.text).find_class("lede")[0].text_content().strip()


def test_a_misaddressed_expired_or_malformed_token_gets_nothing(platform):
    now, elsewhere = time.time(), "https://elsewhere.example"
    cases = [
        ({"iss": elsewhere}, "iss"),
        ({"aud": "another"}, "aud"),
        ({"aud": [CLIENT_ID, "another"]}, "aud"),
        ({"azp": "another"}, "azp"),
        ({"exp": now - 120}, "exp"),
        ({"exp": ABSENT}, "exp"),
        ({"iat": now + 300}, "iat"),
        ({"iat": now - 3600}, "iat"),
        ({"nonce": "of another launch"}, "nonce"),
        ({"sub": ABSENT}, "sub"),
        ({"sub": "a\0b"}, "sub"),
        ({f"{LTI}deployment_id": "another"}, "deployment_id another"),
        ({f"{LTI}target_link_uri": elsewhere}, "target_link_uri"),
        ({f"{LTI}target_link_uri": ABSENT}, "target_link_uri"),
        ({f"{LTI}version": "1.1"}, "expected 1.3.0"),
        ({f"{LTI}resource_link": ABSENT}, "Resource Link Id"),
        ({f"{LTI}message_type": "LtiDeepLinkingResponse"}, "message type"),
        ({f"{LTI}roles": "Instructor"}, "roles"),
        ({f"{LTI}roles": [f"{ROLE}Mentor"]}, "open the game from it."),
        ({f"{LTI}roles": [ROLE.replace("membership", "institution/person") + "Instructor"]}, "from it."),
        ({f"{LTI}context": ABSENT}, "open the game from it."),
    ]
    for changes, ending in cases:
        assert refusal_of(deliver(altered(begun(platform)[1], changes))).endswith(ending), changes
    assert not Player.objects.exists() and not LmsLaunch.objects.exclude(step="over").exists()

    fit = {"aud": [CLIENT_ID], "iat": now + 20, f"{LTI}custom": []}
    assert deliver(altered(begun(platform)[1], fit)).status_code == 302


def test_a_forged_token_gets_nothing_and_cannot_set_the_site_fetching_keys(platform):
    forgeries = (
        lambda form: altered(form, key=key_pair("tool")[0]),
        lambda form: altered(form, algorithm="none"),
        lambda form: altered(form, key="s" * 32, algorithm="HS256"),
        lambda form: altered(form, kid="unknown"),
        *(lambda form, token=token: form | {"id_token": token} for token in ("", "a.b.c", "W10.W10.")),
    )
    for forge in forgeries:
        assert refusal_of(deliver(forge(begun(platform)[1]))).endswith("signature")
    assert platform.paths == ["/keys"]


def test_a_platform_may_change_its_key_and_be_down_once_its_keys_are_known(platform):
    launch(platform, "teacher")
    private, public = key_pair("tool")
    platform.registration.set_platform_private_key(private).set_platform_public_key(public)
    LmsPlatform.objects.update(keys_checked_at=timezone.now() - timedelta(minutes=1))
    assert launch(platform, "student").landed.status_code == 200
    platform.stop()
    LmsPlatform.objects.update(keys_checked_at=timezone.now() - timedelta(days=1))
    assert launch(platform, "classmate").landed.status_code == 200
    LmsPlatform.objects.update(keys=[], keys_checked_at=None)
    assert refusal_of(launch(platform, "student").landed) == "The LMS could not be reached."


def test_a_launch_works_once_in_its_own_browser_and_back_leads_where_it_led(platform):
    launch(platform, "teacher")
    student, form = begun(platform, "student")
    arriving = deliver(form)
    assert not arriving.cookies and "expired or been used" in refusal_of(deliver(form))
    landing = student.http.get(arriving.url).url
    assert student.http.get(arriving.url).url == landing
    student.http.post("/sign-out/")
    assert student.http.get(arriving.url).status_code == 400

    # Someone who is lured into finishing another's launch is not signed in, and nor is the other.
    lurer, form = begun(platform, "classmate")
    lured, _ = begun(platform)
    arriving = deliver(form)
    assert [each.http.get(arriving.url).status_code for each in (lured, lurer)] == [400, 400]

    _, late = begun(platform, "classmate")
    LmsLaunch.objects.update(expires_at=timezone.now())
    assert "expired" in refusal_of(deliver(late)) and Player.objects.count() == 2
    forget_expired()
    assert not LmsLaunch.objects.exists()


def test_only_the_stub_can_be_framed_and_it_opens_nothing_for_a_stranger(platform):
    url = platform.login_url("teacher")
    stub = Client().get(url)
    assert "X-Frame-Options" not in stub and not stub.cookies and not LmsLaunch.objects.exists()
    assert "form-action 'none'" in stub["Content-Security-Policy"]
    for wrong in (url.replace("iss=", "iss=x"), url.replace("launch", "other"), "/lti/login/?iss=%00"):
        assert Client().get(wrong).status_code == 400
    for page in (launch(platform, "teacher", "new").landed, deliver({})):
        assert page["X-Frame-Options"] == "DENY"
        assert "frame-ancestors 'none'" in page["Content-Security-Policy"]

    Client().get(frame_of(platform, "teacher").get("href"), headers={"Referer": "https://elsewhere.example/"})
    assert LmsLaunch.objects.latest("pk").frame_hash == ""


def test_deep_linking_is_for_teachers_and_returns_only_to_the_platform(platform):
    assert "teachers can add" in refusal_of(deliver(begun(platform, "student", "new")[1]))
    _, form = begun(platform, "teacher", "new")
    settings = jwt.decode(form["id_token"], options={"verify_signature": False})[LINKING]
    astray = {LINKING: settings | {"deep_link_return_url": "https://elsewhere.example/"}}
    assert "has not listed https://elsewhere.example" in refusal_of(deliver(altered(form, astray)))
