"""The form at a class's link or a homework's. On a shared device it may be sent by someone new."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.db import transaction
from django.http import HttpRequest

from games.accounts.actions import create_guest
from games.accounts.models import MAX_LABEL_LENGTH, Player
from games.accounts.names import MAX_NAME_LENGTH
from games.accounts.queries import current_player
from games.accounts.sessions import start_guest_session
from games.rooms.actions.doors import label_from
from games.rooms.queries.holders import ties_of
from games.shared import rations
from games.shared.explaining import as_invalid, explained_on


class DoorForm(forms.Form):
    name = forms.CharField(required=False)
    same_player = forms.BooleanField(required=False)

    def __init__(self, request: HttpRequest, class_id: int | None) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self._request, self._class_id = request, class_id

    def clean_name(self) -> str:
        """With no class there is no pupil to label, and the name must fit a seat."""
        longest = MAX_LABEL_LENGTH if self._class_id else MAX_NAME_LENGTH
        with as_invalid():
            return label_from(self.cleaned_data["name"], longest)

    def lets_in(self, admit: Callable[[Player, str], Any]) -> bool:
        """A refusal is shown on the form, makes no guest and signs nobody out."""
        if not self.is_valid():
            return False
        holder = self._holder()
        with explained_on(self, "name"), transaction.atomic():
            if holder is None:
                rations.GUESTS_AT_DOORS.take(self._request)
            player = holder or create_guest()
            admit(player, self.cleaned_data["name"])
        if holder is None and not self.errors:
            start_guest_session(self._request, player)
        return not self.errors

    def _holder(self) -> Player | None:
        """Whoever is signed in, unless the name says that this is someone else."""
        holder = current_player(self._request)
        if holder is None or self.cleaned_data["same_player"]:
            return holder
        ties = ties_of([holder.pk])[holder.pk]
        return None if ties.are_someone_elses(self.cleaned_data["name"], self._class_id) else holder
