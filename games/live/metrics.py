"""What this web process tells Prometheus about the live path. No label holds anything a player typed."""

from prometheus_client import Counter, Gauge, Histogram

OPEN_SOCKETS = Gauge("guessgame_open_sockets", "Websockets open")
ROOMS_WATCHED = Gauge("guessgame_rooms_watched", "Rooms whose standings this process is reading")
GUESSES_STORED = Counter("guessgame_guesses_stored", "Guesses committed to the database")
COMMITS = Counter("guessgame_commits", "Transactions that stored a batch of guesses")
ERRORS = Counter("guessgame_errors", "Error messages sent to players", ["code"])
COMMIT_SECONDS = Histogram(
    "guessgame_commit_seconds",
    "Time to store a batch of guesses",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
