"""The `guessgame` command: a module for each subcommand."""
