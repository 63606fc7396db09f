"""Sessions, for a guest the only key to their history.

The live path has no middleware and serves a hall at once, so here Django's steps are also done in bulk.
"""

from collections.abc import Callable, Sequence
from secrets import token_hex
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY, login, logout
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.utils import timezone
from pydantic_core import to_json

from corpora.prepared import Prepared
from games.accounts.models import Player
from games.accounts.session_store import SessionStore

_BACKEND = "django.contrib.auth.backends.ModelBackend"

View = Callable[[HttpRequest], HttpResponse]


def renew_daily(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session, renewal = request.session, _renewed_today()
        # Django extends a session, and its cookie, whenever it changes.
        if session.accessed and SESSION_KEY in session and not renewal.items() <= session.items():
            session.update(renewal)
        return response

    return middleware


def _renewed_today() -> dict[str, str]:
    return {"renewed_on": timezone.localdate().isoformat()}


def cookie_options(max_age: int, *, for_scripts: bool = False) -> dict[str, Any]:
    """For `set_cookie`. An age of 0 deletes the cookie."""
    return {
        "max_age": max_age,
        "secure": settings.SESSION_COOKIE_SECURE,
        "httponly": not for_scripts,
        "samesite": settings.SESSION_COOKIE_SAMESITE,
    }


def set_session_cookie(response: HttpResponse, session_key: str) -> None:
    """Where Django's middleware does not run."""
    options = cookie_options(settings.SESSION_COOKIE_AGE)
    response.set_cookie(settings.SESSION_COOKIE_NAME, session_key, **options)


def start_guest_session(request: HttpRequest, guest: Player) -> None:
    """A stranger who becomes a guest is the same person, so the forms in their other pages stay good."""
    csrf_secret = None if request.user.is_authenticated else request.META.get("CSRF_COOKIE")
    start_session(request, guest)
    if csrf_secret:
        request.META["CSRF_COOKIE"] = csrf_secret


def start_first_session(request: HttpRequest, guest: Player) -> None:
    """For a guest who was just made. With no session to replace, one is written as the response leaves."""
    if request.session.session_key:
        return start_guest_session(request, guest)
    request.session.update(_signed_in(guest))
    request.user = guest


def open_guest_sessions(guests: Sequence[Player]) -> list[str]:
    """What `start_session` stores, for many guests in one query. Gives the values of their cookies."""
    store = SessionStore()
    sessions = []
    for guest in guests:
        data = store.encode(_signed_in(guest))
        sessions.append(Session(pk=token_hex(20), session_data=data, expire_date=store.get_expiry_date()))
    return [session.session_key for session in Session.objects.bulk_create(sessions)]


def _signed_in(guest: Player) -> dict[str, str]:
    return {
        SESSION_KEY: str(guest.pk),
        BACKEND_SESSION_KEY: _BACKEND,
        HASH_SESSION_KEY: guest.get_session_auth_hash(),
        **_renewed_today(),
    }


def start_session(request: HttpRequest, player: Player) -> None:
    login(request, player, backend=_BACKEND)


def end_session(request: HttpRequest) -> None:
    """The forms in the leaver's pages stop working too."""
    logout(request)
    rotate_token(request)


def end_session_with_key(session_key: str) -> None:
    SessionStore(session_key).delete()


class Holder(NamedTuple):
    """A live session. It ends when its row goes or its player's password changes."""

    session_key: str
    player_id: int
    password_hash: str


def holders_of_sessions(session_keys: Sequence[str]) -> list[Holder | None]:
    contents = SessionStore().contents_of(session_keys)
    claims = {
        key: (int(each[SESSION_KEY]), each[HASH_SESSION_KEY])
        for key, each in contents.items()
        if SESSION_KEY in each
    }
    players = _players([player_id for player_id, _ in claims.values()]) if claims else ()
    valid = {(player.pk, player.get_session_auth_hash()): player for player in players}
    holders = {
        key: Holder(key, valid[claim].pk, valid[claim].password)
        for key, claim in claims.items()
        if claim in valid
    }
    return [holders.get(key) for key in session_keys]


@Prepared
def _players(player_ids: list[int]) -> QuerySet[Player]:
    return Player.objects.filter(pk__in=player_ids)


# In SQL, since it is asked of every socket every few seconds.
_ENDED = """
SELECT held->>0 FROM jsonb_array_elements(%s::jsonb) AS held
LEFT JOIN django_session session ON session_key = held->>0 AND expire_date > now()
LEFT JOIN accounts_player player ON player.id = (held->>1)::bigint AND password = held->>2
WHERE session_key IS NULL OR player.id IS NULL
"""


def ended_sessions(holders: Sequence[Holder]) -> set[str]:
    with connection.cursor() as cursor:
        cursor.execute(_ENDED, [to_json(holders).decode()])
        return {session_key for (session_key,) in cursor}
