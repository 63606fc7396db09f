"""What the daily's pages say, for each state that a player can find it in."""

from datetime import datetime, time, timedelta

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.utils.timesince import timeuntil

from games.boards.queries.dailies import is_on_offer
from games.models import Attempt, Daily
from games.play.queries.results import Crowd
from games.play.queries.rounds import points_of
from games.shared.share_links import share_link

register = template.Library()

_DAYS_A_WEEK = 7


@register.simple_tag
def daily_summary(daily: Daily, own: Attempt | None, crowd: Crowd | None = None) -> str:
    if own and own.closed_at:
        return _outcome(own, crowd)
    is_today = daily.day == timezone.localdate()
    if own and own.day == daily.day and not is_today:
        return "You began this one on its day, so finishing it still counts for its board and your streak."
    if own and is_today:
        return "Your round is waiting where you left it."
    if not own and not is_on_offer(daily):
        if daily.passage_id is None:
            return "The daily passages have run out. Whoever runs this site can add more."
        return "This one has been withdrawn. Missing it breaks no streak."
    if is_today:
        return "One passage for everyone today, and one go at it."
    return "This one’s day has passed, so it counts for no board or streak."


@register.simple_tag
def past_daily_state(own: Attempt | None, is_withdrawn: bool) -> str:
    if not own:
        return "withdrawn" if is_withdrawn else "not played"
    if not own.closed_at:
        return "unfinished"
    return "skipped" if own.is_skipped else f"{intcomma(points_of(own))} points"


register.filter("points", points_of)


@register.filter
def week_of(streak: int | None) -> list[bool]:
    return [day < (streak or 0) for day in range(_DAYS_A_WEEK)]


@register.simple_tag(takes_context=True)
def daily_link(context: template.Context, daily: Daily) -> str:
    return share_link(context["request"], daily.get_absolute_url()).url


@register.filter
def can_be_started(daily: Daily) -> bool:
    return is_on_offer(daily)


@register.simple_tag
def next_daily() -> str:
    zone = timezone.get_current_timezone()
    midnight = datetime.combine(timezone.localdate() + timedelta(days=1), time.min, zone)
    city = str(zone).rpartition("/")[2].replace("_", " ")
    is_a_place = "/" in str(zone) and not str(zone).startswith("Etc/")
    where = f"{city} time" if is_a_place else midnight.tzname()
    return f"A new one comes at midnight {where}, in {timeuntil(midnight, timezone.now(), depth=1)}."


def _outcome(own: Attempt, crowd: Crowd | None) -> str:
    if own.is_skipped:
        return "You skipped this one, so it counts for no board or streak."
    if crowd is None:
        return f"You scored {intcomma(points_of(own))} points."
    others = f"{intcomma(crowd.players)} other player{pluralize(crowd.players)}"
    if crowd.is_small:
        return f"You beat {crowd.beaten} of {others}."
    return f"You did better than {crowd.beaten_percent}% of {others}."
