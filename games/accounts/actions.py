from datetime import datetime, timedelta
from random import Random
from secrets import token_hex

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from corpora.prepared import Prepared
from games.accounts.models import Invitation, Player, SchoolClass
from games.accounts.names import name_key
from games.accounts.nicknames import generated_name
from games.accounts.queries import open_invitations
from games.accounts.sessions import start_first_session
from games.accounts.tokens import new_token, token_hash
from games.shared import rations

INVITATION_LIFE = timedelta(days=7)
_POWERS: dict[str, dict[str, bool]] = {
    Invitation.Role.OPERATOR: {"is_staff": True, "is_superuser": True},
    Invitation.Role.TEACHER: {"is_teacher": True},
    Invitation.Role.CO_TEACHER: {},
}


def create_guest() -> Player:
    return create_guests(1)[0]


def create_guests(count: int, last_login: datetime | None = None) -> list[Player]:
    """In a few queries, however many. Their nicknames are in the active language."""
    guests: list[Player] = []
    chance = Random()
    while missing := count - len(guests):
        names = {name_key(name): name for name in (generated_name(chance) for _ in range(missing))}
        drawn = [
            Player(
                name=name,
                name_key=key,
                password=UNUSABLE_PASSWORD_PREFIX + token_hex(20),
                last_login=last_login,
            )
            for key, name in names.items()
        ]
        Player.objects.bulk_create(drawn, ignore_conflicts=True)
        # An unusable password is random, so it tells the rows just made from those that had the name.
        guests += _made(list(names), [each.password for each in drawn])
    return guests


@Prepared
def _made(name_keys: list[str], passwords: list[str]) -> QuerySet[Player]:
    return Player.objects.filter(name_key__in=name_keys, password__in=passwords)


def player_or_new_guest(request: HttpRequest) -> Player:
    if isinstance(request.user, Player):
        return request.user
    rations.GUESTS.take(request)
    [guest] = create_guests(1, last_login=timezone.now())
    start_first_session(request, guest)
    return guest


def register(player: Player, name: str, password: str) -> str | None:
    """Make an account of a guest or a newcomer. Gives its recovery code, or None if the name is taken."""
    code = new_token()
    player.name, player.registered_at, player.recovery_code_hash = name, timezone.now(), token_hash(code)
    player.set_password(password)
    try:
        with transaction.atomic():
            player.save()
            # A card never opens an account.
            player.enrolments.update(card_code=None)
    except IntegrityError:
        return None
    return code


def change_password(player: Player, password: str) -> None:
    """This ends every session that began with the old one."""
    player.set_password(password)
    player.save(update_fields=["password"])


def replace_recovery_code(player: Player) -> str | None:
    """The new code, or None if the old one has been replaced since `player` was read."""
    code = new_token()
    unchanged = Player.objects.filter(pk=player.pk, recovery_code_hash=player.recovery_code_hash)
    return code if unchanged.update(recovery_code_hash=token_hash(code)) else None


@transaction.atomic
def recover(player: Player, password: str) -> str | None:
    """Spend the recovery code on a new password. Gives the next code, or None if this one was just spent."""
    if code := replace_recovery_code(player):
        change_password(player, password)
    return code


def invite(role: Invitation.Role, school_class: SchoolClass | None = None) -> str:
    token = new_token()
    Invitation.objects.create(
        role=role,
        school_class=school_class,
        token_hash=token_hash(token),
        expires_at=timezone.now() + INVITATION_LIFE,
    )
    return token


@transaction.atomic
def invite_operator() -> str:
    """Only the newest link works, so that old logs hold no key to the site."""
    Invitation.objects.filter(role=Invitation.Role.OPERATOR).delete()
    return invite(Invitation.Role.OPERATOR)


@transaction.atomic
def accept_invitation(token: str, player: Player) -> bool:
    invitation = open_invitations(token).select_for_update().first()
    if invitation is None or player.is_guest or not invitation.is_open_to(player):
        return False
    if (shared := invitation.school_class) and player.pk in shared.teacher_ids:
        return True  # Its sender is only trying it, so it stays good.
    if shared:
        shared.co_teachers.add(player)
    Player.objects.filter(pk=player.pk).update(**_POWERS[invitation.role])
    invitation.delete()
    return True


def make_teacher(player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(**_POWERS[Invitation.Role.TEACHER])


def allow_ghost(player: Player, is_allowed: bool) -> None:
    Player.objects.filter(pk=player.pk).update(may_be_ghost=is_allowed)
