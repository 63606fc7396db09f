"""Drawing the day's passage."""

import logging
from datetime import date

from django.db import IntegrityError, transaction

from corpora.actions import request_model_play
from corpora.errors import Refusal
from games.boards.queries.dailies import (
    LOW_STOCK_DAYS,
    next_daily_number,
    next_daily_passage,
    unused_daily_passages,
)
from games.models import Daily

logger = logging.getLogger(__name__)


def daily_for(day: date) -> Daily:
    """The first player of the day draws its passage."""
    if daily := Daily.objects.filter(day=day).first():
        return daily
    passage = next_daily_passage()
    if passage is None:
        raise Refusal("The daily passages have run out. The site’s operator can add more.")
    try:
        with transaction.atomic():
            daily = Daily.objects.create(number=next_daily_number(), day=day, passage=passage)
    except IntegrityError:
        return daily_for(day)
    if tomorrows := next_daily_passage():
        request_model_play(tomorrows)
    if (left := unused_daily_passages().count()) < LOW_STOCK_DAYS:
        logger.warning("%d daily passages are left. Move more to the daily pool in /admin/.", left)
    return daily
