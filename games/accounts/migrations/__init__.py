"""Released migrations are never edited, and 0003 imports a default by the name that this app then had."""

import sys
from importlib import import_module

from games import accounts
from games.accounts import tokens

sys.modules.update({"guessgame.accounts": accounts, "guessgame.accounts.tokens": tokens})
vars(import_module("guessgame"))["accounts"] = accounts
