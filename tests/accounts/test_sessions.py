"""What `games.accounts.sessions` does in bulk agrees with what Django does for one request."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.middleware import SessionMiddleware
from django.contrib.sessions.models import Session
from django.http import HttpResponse
from django.test import RequestFactory
from django.utils import timezone

from games.accounts import sessions
from games.accounts.actions import change_password, create_guest

pytestmark = pytest.mark.django_db


def cookie_from_django(player):
    def view(request):
        sessions.start_session(request, player)
        return HttpResponse()

    response = SessionMiddleware(sessions.renew_daily(view))(RequestFactory().get("/"))
    return response.cookies[settings.SESSION_COOKIE_NAME]


def our_cookie(player):
    response = HttpResponse()
    sessions.set_session_cookie(response, *sessions.open_guest_sessions([player]))
    return response.cookies[settings.SESSION_COOKIE_NAME]


def player_id_by_django(session_key):
    request = RequestFactory().get("/")
    request.session = SessionStore(session_key)
    return get_user(request).pk


@pytest.mark.parametrize("secure", [False, True])
def test_we_store_the_session_and_set_the_cookie_that_django_would(settings, secure):
    settings.SESSION_COOKIE_SECURE = secure
    guest = create_guest()
    ours, djangos = our_cookie(guest), cookie_from_django(guest)
    assert {**ours, "expires": None} == {**djangos, "expires": None}
    our_row, django_row = (Session.objects.get(pk=cookie.value) for cookie in (ours, djangos))
    assert our_row.get_decoded() == django_row.get_decoded()
    assert abs(our_row.expire_date - django_row.expire_date) < timedelta(hours=1)


ENDINGS = {
    "none": lambda player, key: None,
    "signed out": lambda player, key: sessions.end_session_with_key(key),
    "expired": lambda player, key: Session.objects.update(expire_date=timezone.now() - timedelta(days=1)),
    "new password": lambda player, key: change_password(player, "a different one"),
    "deleted": lambda player, key: player.delete(),
}


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("open_session", [our_cookie, cookie_from_django])
def test_a_session_ends_for_us_when_it_does_for_django(open_session, ending):
    guest = create_guest()
    key = open_session(guest).value
    [holder] = sessions.holders_of_sessions([key])
    assert holder.player_id == player_id_by_django(key) == guest.pk

    ENDINGS[ending](guest, key)
    is_live = ending == "none"
    assert sessions.holders_of_sessions([key]) == [holder if is_live else None]
    assert sessions.ended_sessions([holder]) == (set() if is_live else {key})
    assert player_id_by_django(key) == (holder.player_id if is_live else None)


def test_a_strangers_session_and_an_unknown_key_are_nobodys():
    stranger = SessionStore()
    stranger.create()
    keys = [stranger.session_key, "no-such-session"]
    assert sessions.holders_of_sessions(keys) == list(map(player_id_by_django, keys)) == [None, None]
