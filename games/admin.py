"""Where Django looks for the admin."""

from games.lms import admin as lms_admin  # noqa: F401
from games.people import admin, corpus_admin, league_admin, sentence_admin, site_admin  # noqa: F401
