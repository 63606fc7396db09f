"""Rounds played alone: ranked, from a chosen text or shelf, and the daily.

Each locks the player, which makes a double tap, or two tabs, one attempt.
"""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from corpora.errors import Refusal
from corpora.models import Corpus, Passage
from corpora.queries import drawn_passages, open_passages
from corpora.shelves import Shelf
from corpora.text.languages import ENGLISH, Language
from games.accounts.models import Player
from games.models import DEFAULT_ROUND_LENGTH, Attempt, Daily
from games.play.actions.starting import begin, create_round
from games.play.queries.attempts import open_solo_attempt, own_attempts
from games.play.queries.ghosts import choose_ghosts
from games.play.queries.ladder import unbeaten
from games.play.queries.passages import chosen_passage, practice_passage, unseen_ranked_passage
from games.rules.mode import Mode
from games.rules.registry import DEFAULT_MODE
from games.shared.locks import locked
from games.shared.wording import worded

RECOGNISE_WITHIN_SYMBOLS = 10


@transaction.atomic
def start_or_resume_solo(player: Player, mode: Mode, language: Language = ENGLISH) -> Attempt:
    """Only English is ranked."""
    locked(Player, player.pk)
    if attempt := open_solo_attempt(player.pk, mode.key, language.code):
        return attempt
    rungs = unbeaten(player.pk, mode)
    unseen = unseen_ranked_passage(player.pk, mode.key, ENGLISH.code, rungs) if language is ENGLISH else None
    passage = unseen or practice_passage(player.pk, language.code, rungs, mode)
    return _start(Attempt(player=player, ranked=unseen is not None), passage, mode, rungs)


def start_or_resume_corpus(player: Player, corpus: Corpus, mode: Mode) -> Attempt:
    return _start_or_resume_chosen(player, open_passages(corpus), mode, corpus.shown_title)


def start_or_resume_shelf(player: Player, shelf: Shelf, language: Language, mode: Mode) -> Attempt:
    passages = drawn_passages(Passage.Pool.OPEN, language.code, shelf.key)
    return _start_or_resume_chosen(player, passages, mode, worded(shelf.name), shelf.key)


@transaction.atomic
def _start_or_resume_chosen(
    player: Player, passages: QuerySet[Passage], mode: Mode, name: str, shelf_key: str = ""
) -> Attempt:
    """Never ranked."""
    locked(Player, player.pk)
    unfinished = own_attempts(player.pk).filter(
        chose_corpus=True,
        program=None,
        closed_at=None,
        round__mode=mode.key,
        round__passage__corpus__in=passages.values("corpus"),
    )
    if attempt := unfinished.first():
        return attempt
    passage = chosen_passage(player.pk, passages, mode)
    if passage is None:
        raise Refusal("“{corpus}” has no passage free for {mode}.", corpus=name, mode=worded(mode.name))
    return _start(
        Attempt(player=player, chose_corpus=True), passage, mode, unbeaten(player.pk, mode), shelf_key
    )


@transaction.atomic
def start_or_resume_daily(player: Player, daily: Daily) -> Attempt:
    locked(Player, player.pk)
    existing = own_attempts(player.pk).filter(daily=daily).first()
    return existing or _start(Attempt(player=player, daily=daily), daily.passage, DEFAULT_MODE)


@transaction.atomic
def declare_known(player: Player, attempt: Attempt) -> None:
    """Unrank a round whose passage the player recognises."""
    locked(Attempt, attempt.pk)
    locked(Player, player.pk)
    today = timezone.localdate()
    if own_attempts(player.pk).filter(recognised_on=today).exists():
        raise Refusal("You can say that you know a passage once a day.")
    early = Attempt.objects.filter(
        pk=attempt.pk, ranked=True, closed_at=None, symbols__lte=RECOGNISE_WITHIN_SYMBOLS
    )
    if not early.update(ranked=False, first_sight=False, recognised_on=today):
        raise Refusal(
            "That works only in the first {most} letters of a ranked round.", most=RECOGNISE_WITHIN_SYMBOLS
        )


def _start(
    attempt: Attempt, passage: Passage | None, mode: Mode, rungs: Sequence[str] = (), shelf_key: str = ""
) -> Attempt:
    attempt.round = create_round(passage, mode, DEFAULT_ROUND_LENGTH, against=rungs, shelf=shelf_key)
    attempt.rung = Attempt.Rung.TRIED if attempt.round.opponent in rungs else ""
    attempt.ghosts = choose_ghosts(attempt)
    begin(attempt.round, [attempt])
    return attempt
