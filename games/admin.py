"""Where Django looks for the admin."""

from games.people import admin, corpus_admin, league_admin, sentence_admin, site_admin  # noqa: F401
