"""Every mode, by key. Nothing else may branch on which mode is in play."""

from guessgame.core.rules.bets import Bets
from guessgame.core.rules.bettys_seat import BettysSeat
from guessgame.core.rules.letters import Letters
from guessgame.core.rules.mode import Mode
from guessgame.core.rules.words import Words

# A round records this, and par is kept within one version. Raise it when a cost or a frozen table changes.
RULES_VERSION = 1

DEFAULT_MODE: Mode = Letters()
MODES: dict[str, Mode] = {mode.key: mode for mode in (DEFAULT_MODE, Words(), BettysSeat(), Bets())}
