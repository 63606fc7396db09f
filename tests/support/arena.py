"""Passages enough for an arena, and runs stored without the protocol."""

import random
from datetime import timedelta

import numpy as np
from django.utils import timezone

from corpora.machines.forecasts import SymbolForecasts
from corpora.models import Corpus, MachinePlay, Passage
from corpora.ngram_play import play_ngrams
from corpora.text.languages import ENGLISH
from games.arena.actions.arenas import open_arena
from games.arena.queries.passages import played_text, run_passages
from games.models import Arena, Entry
from tests.support.world import TRAINING


def private_text(teacher, size=24, slug="notes"):
    """Shuffled words, so that no two passages share a phrase."""
    corpus = Corpus.objects.create(slug=slug, title="Field notes", language="en", owner=teacher)
    chance, passages = random.Random(slug), []
    for _ in range(size):
        lead_in, text = (" ".join(chance.choices(TRAINING.split(), k=words)) for words in (10, 40))
        passages.append(Passage(corpus=corpus, lead_in=lead_in, text=text, printed_text=text, difficulty=1))
    plays = play_ngrams(passages, TRAINING, ENGLISH)
    Passage.objects.bulk_create(passages)
    MachinePlay.objects.bulk_create(plays)
    return corpus


def arena_for(school_class, corpus=None):
    corpus = corpus or private_text(school_class.teacher, slug=f"notes-{Arena.objects.count()}")
    return open_arena(school_class, "Predictors", timezone.now() + timedelta(days=1), corpus=corpus)


def pass_deadline(arena):
    Arena.objects.filter(pk=arena.pk).update(deadline=timezone.now())


def store_run(arena, pupil, chance=1 / 27, is_final=True, passages=None):
    """A run that gives each right symbol this chance. With `passages`, it stops after so many."""
    entry, _ = Entry.objects.get_or_create(arena=arena, pupil=pupil)
    run = entry.runs.create(is_final=is_final, finished_at=None if passages else timezone.now())
    for number, passage in enumerate(run_passages(arena.pk, is_final)[:passages]):
        text = played_text(passage)
        is_right = np.array([[symbol == each for each in ENGLISH.alphabet] for symbol in text])
        rows = np.where(is_right, chance, (1 - chance) / 26)
        stored = SymbolForecasts.from_distributions(rows, text, ENGLISH.alphabet).to_bytes()
        run.passages.create(number=number, symbols=len(text), forecasts=stored)
    return run
