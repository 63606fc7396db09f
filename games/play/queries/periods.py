"""The spans of time that boards cover. A round belongs to the day it began."""

from datetime import date

from corpora.marks import translatable

WEEK, ALL_TIME = "week", "all"
SPANS = {"today": translatable("Today"), WEEK: translatable("This week"), ALL_TIME: translatable("All time")}


def periods_of(day: date) -> tuple[str, str, str]:
    """The stored key of each span in `SPANS` that holds the day."""
    return day.isoformat(), day.strftime("%G-W%V"), ALL_TIME


def period_of(span: str, today: date) -> str:
    return dict(zip(SPANS, periods_of(today), strict=True))[span]
