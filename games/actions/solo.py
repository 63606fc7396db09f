"""Rounds played alone: ranked, from a chosen text, and the daily."""

import logging
from datetime import date

from django.db import IntegrityError, transaction
from django.utils import timezone

from corpora.actions import request_model_play
from corpora.models import Corpus, Passage
from games.actions.locks import locked
from games.actions.refusals import RefusedError
from games.actions.starting import begin, create_round
from games.models import DEFAULT_ROUND_LENGTH, Attempt, Daily
from games.queries.attempts import open_solo_attempt, own_attempts
from games.queries.dailies import LOW_STOCK_DAYS, next_daily_number, unused_daily_passages
from games.queries.passages import corpus_passage, practice_passage, unseen_ranked_passage
from guessgame.accounts.models import Player
from guessgame.core.rules.mode import Mode
from guessgame.core.rules.registry import DEFAULT_MODE
from guessgame.core.text.languages import ENGLISH

logger = logging.getLogger(__name__)

RECOGNISE_WITHIN_SYMBOLS = 10


@transaction.atomic
def start_or_resume_solo(player: Player, mode: Mode) -> Attempt:
    _one_start_at_a_time(player)
    if attempt := open_solo_attempt(player.pk, mode.key):
        return attempt
    unseen = unseen_ranked_passage(player.pk, mode.key, ENGLISH.code)
    return _start(
        Attempt(player=player, ranked=unseen is not None),
        unseen or practice_passage(player.pk, ENGLISH.code),
        mode,
    )


@transaction.atomic
def start_or_resume_corpus(player: Player, corpus: Corpus, mode: Mode) -> Attempt:
    """Never ranked."""
    _one_start_at_a_time(player)
    unfinished = own_attempts(player.pk).filter(
        chose_corpus=True, closed_at=None, round__mode=mode.key, round__passage__corpus=corpus
    )
    if attempt := unfinished.first():
        return attempt
    passage = corpus_passage(player.pk, corpus, mode)
    if passage is None:
        raise RefusedError(f"“{corpus}” has no passage free for {mode.name}.")
    return _start(Attempt(player=player, chose_corpus=True), passage, mode)


@transaction.atomic
def start_or_resume_daily(player: Player, daily: Daily) -> Attempt:
    _one_start_at_a_time(player)
    existing = own_attempts(player.pk).filter(daily=daily).first()
    return existing or _start(Attempt(player=player, daily=daily), daily.passage, DEFAULT_MODE)


def daily_for(day: date) -> Daily:
    """The first player of the day draws its passage."""
    if daily := Daily.objects.filter(day=day).first():
        return daily
    stock = list(unused_daily_passages()[: LOW_STOCK_DAYS + 1])
    if not stock:
        raise RefusedError("The daily passages have run out. Whoever runs this site can add more.")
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


@transaction.atomic
def declare_known(player: Player, attempt: Attempt) -> None:
    """Unrank a round whose passage the player recognises."""
    locked(Attempt, attempt.pk)
    _one_start_at_a_time(player)
    today = timezone.localdate()
    if own_attempts(player.pk).filter(recognised_on=today).exists():
        raise RefusedError("You can say that you know a passage once a day.")
    early = Attempt.objects.filter(
        pk=attempt.pk, ranked=True, closed_at=None, symbols__lte=RECOGNISE_WITHIN_SYMBOLS
    )
    if not early.update(ranked=False, first_sight=False, recognised_on=today):
        raise RefusedError(
            f"That works only in the first {RECOGNISE_WITHIN_SYMBOLS} letters of a ranked round."
        )


def _one_start_at_a_time(player: Player) -> None:
    """Makes a double tap, or two tabs, one attempt."""
    locked(Player, player.pk)


def _start(attempt: Attempt, passage: Passage | None, mode: Mode) -> Attempt:
    attempt.round = create_round(passage, mode, DEFAULT_ROUND_LENGTH)
    begin(attempt.round, [attempt])
    return attempt
