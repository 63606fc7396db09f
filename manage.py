#!/usr/bin/env python
"""Django's management commands, on the same database as `guessgame serve`."""

import sys

from django.core.management import execute_from_command_line

from guessgame.cli.exits import clean_exits
from guessgame.database.starting import running_database

if __name__ == "__main__":
    with clean_exits(), running_database():
        execute_from_command_line(sys.argv)
