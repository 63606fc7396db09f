from random import SystemRandom

from django.contrib.auth import login
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from guessgame.accounts.models import Player
from guessgame.core.text.names import generated_name

_NAME_DRAWS = 20


def create_guest() -> Player:
    for _ in range(_NAME_DRAWS - 1):
        try:
            with transaction.atomic():
                return Player.objects.create_user(generated_name(SystemRandom()))
        except IntegrityError:
            continue
    return Player.objects.create_user(generated_name(SystemRandom()))


def player_or_new_guest(request: HttpRequest) -> Player:
    if isinstance(request.user, Player):
        return request.user
    guest = create_guest()
    login(request, guest, backend="django.contrib.auth.backends.ModelBackend")
    return guest
