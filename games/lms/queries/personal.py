"""A player's ties to platforms."""

from typing import Any

from django.db.models import Q

from games.accounts.models import Player
from games.lms.queries.work import work_of


def is_someone_else(guest: Player, account: Player) -> bool:
    """Whether a guest whom a course signed in cannot be the account's owner, and so must never open it."""
    identities = guest.lms_identities.all()
    known_as_another = Q(platform__in=account.lms_identities.values("platform"))
    return (identities if account.may_teach else identities.filter(known_as_another)).exists()


def lms_data(player: Player) -> list[dict[str, Any]]:
    return [
        {
            "platform": identity.platform.name,
            "user_id": identity.subject,
            "teaches": identity.teaches,
            "grades": [
                {"assignment": work_of(grade.assignment).title}
                | {field: getattr(grade, field) for field in ("done", "out_of", "sent", "sent_at")}
                for grade in identity.grades.order_by("pk")
            ],
        }
        for identity in player.lms_identities.order_by("pk")
    ]
