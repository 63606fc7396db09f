"""Drawing the day's passage."""

import logging
from datetime import date

from django.db import IntegrityError, transaction

from corpora.actions import request_model_play
from corpora.errors import Refusal
from games.boards.queries.dailies import LOW_STOCK_DAYS, next_daily_number, unused_daily_passages
from games.models import Daily

logger = logging.getLogger(__name__)


def daily_for(day: date) -> Daily:
    """The first player of the day draws its passage."""
    if daily := Daily.objects.filter(day=day).first():
        return daily
    stock = list(unused_daily_passages()[: LOW_STOCK_DAYS + 1])
    if not stock:
        raise Refusal("The daily passages have run out. Whoever runs this site can add more.")
    try:
        with transaction.atomic():
            daily = Daily.objects.create(number=next_daily_number(), day=day, passage=stock[0])
    except IntegrityError:
        return daily_for(day)
    for tomorrows in stock[1:2]:
        request_model_play(tomorrows)
    if len(stock) <= LOW_STOCK_DAYS:
        logger.warning("%d daily passages are left. Move more to the daily pool in /admin/.", len(stock) - 1)
    return daily
