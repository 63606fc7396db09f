"""Shannon's curve, played alone."""

from django.db import transaction

from games.accounts.models import Player
from games.models import Attempt
from games.play.actions.starting import create_round
from games.rooms.formats.curve import ShannonsCurve
from games.rooms.queries.curve import open_trials
from games.rooms.queries.trials import trial_passages
from games.rules.registry import DEFAULT_MODE
from games.shared.locks import locked

TRIALS_A_SITTING = 20


@transaction.atomic
def start_or_resume_trials(player: Player) -> Attempt:
    locked(Player, player.pk)
    if attempt := open_trials(player.pk):
        return attempt
    round_ = create_round(trial_passages().first(), DEFAULT_MODE, TRIALS_A_SITTING, format=ShannonsCurve.key)
    attempt = Attempt(round=round_, player=player)
    ShannonsCurve().begin(round_, [attempt])
    return attempt
