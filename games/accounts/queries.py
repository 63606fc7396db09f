from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games.accounts.models import FormerName, Invitation, Player, Pupil, SiteSettings
from games.accounts.names import name_key
from games.accounts.tokens import token_hash


def current_player(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def current_guest(request: HttpRequest) -> Player | None:
    player = current_player(request)
    return player if player and player.is_guest else None


def current_account(request: HttpRequest) -> Player | None:
    player = current_player(request)
    return player if player and not player.is_guest else None


def is_name_taken(name: str, but_for_player_id: int | None) -> bool:
    key = name_key(name)
    holder_id = Player.objects.filter(name_key=key).values_list("pk", flat=True).first()
    return holder_id not in (None, but_for_player_id) or FormerName.objects.filter(name_key=key).exists()


def has_operator() -> bool:
    return Player.objects.filter(is_superuser=True, is_staff=True).exists()


def open_invitations(token: str) -> QuerySet[Invitation]:
    return Invitation.objects.filter(token_hash=token_hash(token), expires_at__gt=timezone.now())


def site_settings() -> SiteSettings:
    return SiteSettings.objects.first() or SiteSettings()


def has_place_in_a_class(player: Player | None) -> bool:
    """Even one from which they were removed."""
    return player is not None and Pupil.with_removed.filter(player=player).exists()
