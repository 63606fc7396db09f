"""What a player's opponent is called."""

from django.utils.translation import gettext as _

from corpora.machines.kinds import Machine
from corpora.machines.registry import MACHINES
from games.play.queries.programs import PROGRAM_KEY
from games.shared.wording import worded


def name_of(opponent: Machine) -> str:
    """In the reader's language, which is not known where a puzzle is loaded."""
    if opponent.key == PROGRAM_KEY:
        return _("{author}’s program").format(author=opponent.name)
    return worded(opponent.name) if opponent.key in MACHINES else str(opponent.name)
