import re

from django.conf import settings
from django.test import Client
from django.utils import timezone

from games.accounts.models import Player
from games.lms.addresses import is_safe, origin_of
from games.models import LmsInvitation, LmsPlatform
from tests.support.lms_platform import REGISTRATION_TOKEN, TOOL


def operator():
    client = Client()
    client.force_login(Player.objects.create_superuser("Root"), settings.AUTHENTICATION_BACKENDS[1])
    return client


def new_link(admin, address):
    page = admin.post(
        "/admin/games/lmsinvitation/add/", {"name": "School", "addresses": address}, follow=True
    )
    return re.search(r"/lti/register/[\w-]+/", page.text)[0]


def test_a_link_registers_one_platform_at_the_addresses_that_the_operator_gave(unregistered):
    lms, admin = unregistered, operator()
    asking = {"openid_configuration": f"{lms.url}/configuration", "registration_token": REGISTRATION_TOKEN}
    link, alias = new_link(admin, f"{lms.url}/"), f"http://127.0.0.1:{lms.port}"
    assert "Paste this link" in Client().get(link).text
    assert "has not listed" in Client().get(link, asking | {"openid_configuration": alias}).text
    assert not lms.paths
    assert "HTTP 401" in Client().get(link, asking | {"registration_token": "wrong"}).text
    lms.replies["/configuration"] = 200, lms._registering("") | {"jwks_uri": alias}
    assert "has not listed" in Client().get(link, asking).text and "/registration" not in lms.paths
    lms.replies.clear()

    assert "is registered" in Client().get(link, asking).text
    assert LmsPlatform.objects.get().deployment_ids == ["deployment-1"]
    assert "email" not in lms.tool[TOOL]["claims"] and lms.tool["scope"].endswith("/scope/score")
    assert "expired or been used" in Client().get(link, asking).text
    assert "already registered" in Client().get(second := new_link(admin, lms.url), asking).text
    LmsInvitation.objects.update(expires_at=timezone.now())
    assert "expired or been used" in Client().get(second, asking).text


def test_the_admin_shows_the_tools_addresses_and_takes_only_safe_ones():
    admin, add, lms = operator(), "/admin/games/lmsplatform/add/", "https://lms.example"
    assert "http://testserver/lti/keys/" in admin.get(add).text
    form = dict.fromkeys(
        ("name", "addresses", "issuer", "client_id", "login_url", "token_url", "keys_url"), lms
    )
    assert "not an https" in admin.post(add, form | {"addresses": "http://lms.example"}).text
    assert "not at one of" in admin.post(add, form | {"keys_url": "https://other.example"}).text
    assert admin.post(add, form).status_code == 302

    [key] = Client().get("/lti/keys/").json()["keys"]
    assert Client().get("/lti/keys/").json() == {"keys": [key]} and set(key) == {
        "kty",
        "kid",
        "n",
        "e",
        "alg",
        "use",
    }


def test_an_address_has_one_reading_and_loopback_is_only_for_a_site_on_loopback(settings):
    assert origin_of("HTTPS://LMS.example:443/a?b") == "https://lms.example"
    for odd in (
        "https://a.example@b.example",
        "https://a.example\\@b.example",
        "https://a.example;x",
        "data:,",
    ):
        assert not origin_of(odd)
    assert is_safe("http://localhost:8200") and not is_safe("http://127.example")
    settings.PUBLIC_URL = "https://game.example"
    assert not any(map(is_safe, ("http://localhost:8200", "https://127.0.0.1", "https://[::1]")))
