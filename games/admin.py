"""Where Django looks for the admin."""

from games.people import admin, corpus_admin  # noqa: F401
