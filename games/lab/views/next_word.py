"""The model's seat. All that it shows follows from its address, so any moment can be linked to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from http import HTTPStatus
from itertools import accumulate, islice, pairwise
from math import log2
from operator import mul
from typing import Any, NamedTuple

import numpy as np
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_safe
from numpy.typing import NDArray

from corpora.errors import Refusal
from corpora.machines.registry import LAB_MODEL
from corpora.models import ModelQuestion
from corpora.next_token.actions import ask_model
from corpora.next_token.queries import model_takes_questions, model_vocabulary, question_about, queue_length
from corpora.queries import model_status
from games.lab.maths.sampling import Dials, draw, ends_rudely, entropy_bits
from games.lab.views.access import not_mid_round
from games.lab.views.next_word_form import EXAMPLES, MOST_PICKED, TOP_K_CHOICES, NextWordForm

_TOKENS_SHOWN = 10
# The longer the queue, the less often pages look, or they would take the processor from the model.
_PAUSE_MS_A_QUESTION = 60
_FIRST_MERGE = 256  # Tokens below this are single bytes.


class Candidate(NamedTuple):
    token: int
    spelling: bytes
    own_percent: float  # Before the dials.
    percent: float


@dataclass(frozen=True)
class Writing:
    """A typed text, and the tokens picked after it."""

    text: str
    picked: Sequence[int]

    def allows(self, token: int) -> bool:
        vocabulary = model_vocabulary()
        so_far = self.text + b"".join(vocabulary[each] for each in self.picked).decode(errors="replace")
        return not ends_rudely(so_far, vocabulary[token].decode(errors="replace"))

    @property
    def is_decent(self) -> bool:
        return all(Writing(self.text, self.picked[:n]).allows(token) for n, token in enumerate(self.picked))


@require_safe
@not_mid_round
def next_word(request: HttpRequest) -> HttpResponse:
    form, asker = NextWordForm(request.GET), _asker(request)

    def page(status: int = HTTPStatus.OK, **context: Any) -> HttpResponse:
        fixed = {"model": LAB_MODEL, "form": form, "examples": EXAMPLES, "top_k_choices": TOP_K_CHOICES}
        return render(request, "lab/next_word.html", fixed | context, status=status)

    if not form.is_valid():
        return page(refusal=form.complaint)
    writing = Writing(form.cleaned_data["text"], form.cleaned_data["picked"])
    if "undo" in request.GET:
        return redirect(_address_with(request, writing.picked[:-1]))
    question = question_about(writing.text, writing.picked)
    is_answered = question is not None and question.is_answered
    if not is_answered and not model_takes_questions():
        return page(model_status=model_status([LAB_MODEL]))
    if not writing.is_decent:
        return page(refusal="This page does not show rude words. Try another text.")
    if question is None:
        try:
            ask_model(writing.text, writing.picked, asker)
        except Refusal as error:
            return page(HTTPStatus.TOO_MANY_REQUESTS, refusal=str(error), may_retry=True)
    if question is None or not is_answered:
        return page(pause_ms=_PAUSE_MS_A_QUESTION * (2 + queue_length()))
    if question.refusal:
        return page(refusal=question.refusal)
    logits = np.frombuffer(question.logits, "<f4")
    has_room = len(writing.picked) < MOST_PICKED
    if "draw" in request.GET and has_room:
        drawn = draw(form.dials.chances(logits), writing.allows, np.random.default_rng())
        if drawn is not None:
            return redirect(_address_with(request, [*writing.picked, drawn]))
    return page(
        has_room=has_room,
        **_forecast(writing, logits, form.dials),
        **_path(question),
        **_merges(question, form.cleaned_data["word"]),
    )


def _asker(request: HttpRequest) -> str:
    """A browser, since a whole school shares an address. The address serves until the cookie comes back."""
    known_as = request.COOKIES.get(settings.CSRF_COOKIE_NAME) or request.META["REMOTE_ADDR"]
    get_token(request)
    return salted_hmac("lab asker", known_as, algorithm="sha256").hexdigest()


def _address_with(request: HttpRequest, picked: Sequence[int]) -> str:
    fields = request.GET.copy()
    for command in ("draw", "undo"):
        fields.pop(command, None)
    fields.setlist("picked", [str(token) for token in picked])
    return f"{request.path}?{fields.urlencode()}"


def _forecast(writing: Writing, logits: NDArray[np.float32], dials: Dials) -> dict[str, Any]:
    own, chances = Dials().chances(logits), dials.chances(logits)
    likeliest: Iterator[int] = filter(writing.allows, map(int, np.argsort(-logits)))
    candidates = [
        Candidate(token, model_vocabulary()[token], 100 * own[token], 100 * chances[token])
        for token in islice(likeliest, _TOKENS_SHOWN)
    ]
    return {
        "candidates": candidates,
        "widest_percent": max(25, *(max(each.percent, each.own_percent) for each in candidates)),
        "other_percent": max(0, 100 - sum(each.percent for each in candidates)),
        "tokens_in_play": np.count_nonzero(chances),
        "entropy": entropy_bits(chances),
        "even_choices": round(2 ** entropy_bits(chances)),
        "own_entropy": entropy_bits(own),
        "is_dialled": dials != Dials(),
    }


def _path(question: ModelQuestion) -> dict[str, Any]:
    chances = [max(chance, 1e-45) for chance in question.picked_chances]  # The least that 32 bits can hold.
    steps = zip(question.picked, chances, accumulate(chances, mul), strict=True)
    return {
        "path": [(model_vocabulary()[token], chance, product) for token, chance, product in steps],
        "path_bits": sum(-log2(chance) for chance in chances),
    }


def _merges(question: ModelQuestion, chosen: int | None) -> dict[str, Any]:
    vocabulary, words = model_vocabulary(), question.merges
    if chosen is None or chosen >= len(words):
        chosen = max(range(len(words)), key=lambda place: len(words[place]))
    stages = [{"parts": [vocabulary[token] for token in stage]} for stage in words[chosen]]
    joins: list[dict[str, Any]] = [{}]
    for before, after in pairwise(words[chosen]):
        place = next(place for place, token in enumerate(after) if token != before[place])
        joins.append({"place": place, "merge_number": after[place] - _FIRST_MERGE + 1})
    return {
        "words": [[vocabulary[token] for token in word[-1]] for word in words],
        "chosen_word": chosen,
        # A harmless word can pass through a rude one on its way.
        "stages": [
            join | stage
            for stage, join in zip(stages, joins, strict=True)
            if stage is stages[-1]
            or not any(ends_rudely("", part.decode(errors="replace")) for part in stage["parts"])
        ],
    }
