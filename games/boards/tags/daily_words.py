"""What the daily's pages say, for each state that a player can find it in."""

from datetime import datetime, time, timedelta
from math import ceil

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.boards.queries.dailies import any_daily_is_left, is_on_offer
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
        return _(
            "You began this one on its day, so finishing it still counts for its leaderboard and your streak."
        )
    if own and is_today:
        return _("Your round is waiting where you left it.")
    if not own and not is_on_offer(daily):
        if daily.passage_id is None:
            return _("The daily passages have run out. The site’s operator can add more.")
        return _("This one has been withdrawn. Missing it breaks no streak.")
    if is_today:
        return _("One English passage for everyone today, and one go at it.")
    return _("This one’s day has passed, so it counts for no leaderboard or streak.")


@register.simple_tag
def past_daily_state(own: Attempt | None, is_withdrawn: bool) -> str:
    if not own:
        return pgettext("a daily", "withdrawn") if is_withdrawn else pgettext("a daily", "not played")
    if not own.closed_at:
        return pgettext("a round", "unfinished")
    return pgettext("a round", "skipped") if own.is_skipped else counted_points(own)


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
    if not any_daily_is_left():
        return ""
    zone = timezone.get_current_timezone()
    midnight = datetime.combine(timezone.localdate() + timedelta(days=1), time.min, zone)
    city = str(zone).rpartition("/")[2].replace("_", " ")
    is_a_place = "/" in str(zone) and not str(zone).startswith("Etc/")
    hours, minutes = divmod(ceil((midnight - timezone.now()).total_seconds() / 60), 60)
    if hours:
        # Translators: The zone is such as “Berlin” or “UTC”.
        sentence = ngettext(
            "A new one comes at midnight ({zone}), in {count} hour.",
            "A new one comes at midnight ({zone}), in {count} hours.",
            hours,
        )
    else:
        sentence = ngettext(
            "A new one comes at midnight ({zone}), in {count} minute.",
            "A new one comes at midnight ({zone}), in {count} minutes.",
            minutes,
        )
    return sentence.format(zone=city if is_a_place else midnight.tzname(), count=hours or minutes)


def counted_points(attempt: Attempt) -> str:
    points = points_of(attempt)
    return ngettext("{count} point", "{count} points", abs(points)).format(count=intcomma(points))


def _outcome(own: Attempt, crowd: Crowd | None) -> str:
    if own.is_skipped:
        return _("You skipped this one, so it counts for no leaderboard or streak.")
    if crowd is None:
        points = points_of(own)
        sentence = ngettext("You scored {count} point.", "You scored {count} points.", abs(points))
        return sentence.format(count=intcomma(points))
    if crowd.is_small:
        sentence = ngettext(
            "You beat {beaten} of {count} other player.",
            "You beat {beaten} of {count} other players.",
            crowd.players,
        )
    else:
        sentence = ngettext(
            "You did better than {percent}% of {count} other player.",
            "You did better than {percent}% of {count} other players.",
            crowd.players,
        )
    return sentence.format(beaten=crowd.beaten, percent=crowd.beaten_percent, count=intcomma(crowd.players))
