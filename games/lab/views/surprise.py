"""Surprise is not a lesson. The address lists what has been read, so nothing is stored."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from math import log2

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from corpora.marks import translatable
from corpora.starter.ngrams import starter_text, starter_text_length
from corpora.text.languages import ENGLISH, SPACE
from corpora.text.rudeness import is_rude_when_folded
from games.lab.maths.learning import lessons_of
from games.lab.views.access import needs_ngrams

READING_SYMBOLS = 400
MOST_READINGS = 40
SENTENCE = "the cat sat on the mat "  # Not translated.

_HELD_OUT_SAMPLES = 20
_SAMPLE_SYMBOLS = 250
_WORDS_QUOTED = 14


def _prose(number: int) -> str:
    return _stretch(number, 0, READING_SYMBOLS)


def _noise(number: int) -> str:
    return "".join(random.Random(number).choices(ENGLISH.alphabet, k=READING_SYMBOLS))


def _repetition(number: int) -> str:
    return (SENTENCE * READING_SYMBOLS)[:READING_SYMBOLS]


def _held_out() -> str:
    return "".join(_stretch(2 * n, 2 * READING_SYMBOLS, _SAMPLE_SYMBOLS) for n in range(_HELD_OUT_SAMPLES))


def _stretch(number: int, offset: int, length: int) -> str:
    """From one of forty places spread over the books. Held-out text starts after any reading has ended."""
    place = number * 17 % MOST_READINGS  # A stride that visits each place once, and changes book each time.
    start = (2 * place + 1) * starter_text_length() // (2 * MOST_READINGS) + offset
    return starter_text(start, 2 * length).partition(SPACE)[2][:length]


@dataclass(frozen=True)
class Diet:
    name: str
    serve: Callable[[int], str]  # Given how many times it has been served before.


DIETS = {
    "p": Diet(translatable("Prose"), _prose),
    "r": Diet(translatable("Random letters"), _noise),
    "s": Diet(translatable("The same sentence"), _repetition),
}


@require_safe
@needs_ngrams
def surprise(request: HttpRequest) -> HttpResponse:
    chosen = "".join(key for key in request.GET.get("read", "") if key in DIETS)[:MOST_READINGS]
    readings = [DIETS[key].serve(chosen[:n].count(key)) for n, key in enumerate(chosen)]
    held_out = _held_out()
    lessons = lessons_of(readings, held_out)
    context = {
        "chosen": chosen,
        "diets": DIETS,
        "is_full": len(chosen) == MOST_READINGS,
        "reading_symbols": READING_SYMBOLS,
        "held_out_symbols": len(held_out),
        "blind_bits": log2(ENGLISH.alphabet_size),
        "lessons": lessons,
        "rows": [(DIETS[key].name, lesson) for key, lesson in zip(chosen, lessons, strict=True)],
        "latest": lessons[-1] if lessons else None,
        "quoted": _opening(readings[-1]) if readings else "",
        "total_saved": sum(lesson.saved for lesson in lessons),
    }
    return render(request, "lab/surprise.html", context)


def _opening(reading: str) -> str:
    words: list[str] = []
    for word in reading.split()[:_WORDS_QUOTED]:
        if not is_rude_when_folded(SPACE.join([*words, word]), ENGLISH):
            words.append(word)
    return SPACE.join(words)
