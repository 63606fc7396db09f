"""Telling every web process that a room has changed."""

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction
from django.db.models import F

from games.models import Room


def room_group(room_id: int) -> str:
    return f"room.{room_id}"


def announce_change(room_id: int) -> None:
    """Only a prompt to look: feeds read the database, and look by themselves if this is lost."""
    Room.objects.filter(pk=room_id).update(version=F("version") + 1)
    transaction.on_commit(
        lambda: async_to_sync(get_channel_layer().group_send)(room_group(room_id), {"type": "room.changed"}),
        robust=True,
    )
