from collections.abc import Sequence
from typing import NamedTuple

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from pydantic_core import to_json

from games.accounts.models import FormerName, Invitation, Player
from games.accounts.names import name_key
from games.accounts.tokens import token_hash


def current_player(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


class Holder(NamedTuple):
    """A live session. It ends when its row goes or its player's password changes."""

    session_key: str
    player_id: int
    password_hash: str


def holders_of_sessions(session_keys: Sequence[str]) -> list[Holder | None]:
    store = SessionStore()
    live = Session.objects.filter(pk__in=session_keys, expire_date__gt=timezone.now())
    contents = {key: store.decode(data) for key, data in live.values_list("pk", "session_data")}
    claims = {
        key: (int(each[SESSION_KEY]), each[HASH_SESSION_KEY])
        for key, each in contents.items()
        if SESSION_KEY in each
    }
    players = Player.objects.filter(pk__in=[player_id for player_id, _ in claims.values()]).only("password")
    valid = {(player.pk, player.get_session_auth_hash()): player for player in players}
    holders = {
        key: Holder(key, valid[claim].pk, valid[claim].password)
        for key, claim in claims.items()
        if claim in valid
    }
    return [holders.get(key) for key in session_keys]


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


def current_guest(request: HttpRequest) -> Player | None:
    player = current_player(request)
    return player if player and player.is_guest else None


def current_account(request: HttpRequest) -> Player | None:
    player = current_player(request)
    return player if player and not player.is_guest else None


def is_name_taken(name: str, but_for_player_id: int | None) -> bool:
    holder_id = Player.objects.filter(name_key=name_key(name)).values_list("pk", flat=True).first()
    return (
        holder_id not in (None, but_for_player_id)
        or FormerName.objects.filter(name_key=name_key(name)).exists()
    )


def has_operator() -> bool:
    return Player.objects.filter(is_superuser=True, is_staff=True).exists()


def open_invitations(token: str) -> QuerySet[Invitation]:
    return Invitation.objects.filter(token_hash=token_hash(token), expires_at__gt=timezone.now())
