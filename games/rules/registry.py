"""Every mode, by key. Nothing else may branch on which mode is in play."""

from games.rules.bets import Bets
from games.rules.bettys_seat import BettysSeat
from games.rules.letters import Letters
from games.rules.mode import Mode
from games.rules.words import Words

DEFAULT_MODE: Mode = Letters()
MODES: dict[str, Mode] = {mode.key: mode for mode in (DEFAULT_MODE, Words(), BettysSeat(), Bets())}

# A round records its version, and is always replayed by that version's modes. To change a price, add a
# version, and give the earlier ones a subclass of the mode that charges what they did.
MODES_BY_VERSION: dict[int, dict[str, Mode]] = {1: MODES}
RULES_VERSION = max(MODES_BY_VERSION)
