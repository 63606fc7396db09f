"""The model's seat. All that it shows follows from its address, so any moment can be linked to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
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
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from numpy.typing import NDArray

from corpora.errors import Refusal
from corpora.machines.kinds import LanguageModel
from corpora.models import ModelQuestion
from corpora.next_token.actions import MOST_TEXT_TOKENS, ask_model
from corpora.next_token.queries import model_takes_questions, model_vocabulary, question_about, queue_length
from corpora.queries import ModelStatus, listed_models, model_status, running_models
from games.lab.maths.sampling import Dials, draw, ends_rudely, entropy_bits
from games.lab.views.access import not_mid_round
from games.lab.views.next_word_form import (
    EXAMPLES,
    MOST_CHARACTERS,
    MOST_PICKED,
    SIDE_BY_SIDE,
    TOP_K_CHOICES,
    NextWordForm,
)
from games.shared.wording import worded

_TOKENS_SHOWN = 10
# The longer the queue, the less often pages look, or they would take the processor from the model.
_PAUSE_MS_A_QUESTION = 60
_BYTES_LIE_BELOW = 512  # A vocabulary has its single bytes first, then each merge in the order it was learnt.


class Candidate(NamedTuple):
    token: int
    spelling: bytes
    own_percent: float  # Before the dials.
    percent: float


@dataclass(frozen=True)
class Writing:
    """A typed text, and the tokens of one model that were picked after it."""

    model: LanguageModel
    text: str
    picked: Sequence[int]

    @property
    def vocabulary(self) -> list[bytes]:
        return model_vocabulary(self.model)

    @property
    def whole_text(self) -> str:
        return self.text + b"".join(self.vocabulary[each] for each in self.picked).decode(errors="replace")

    def allows(self, token: int) -> bool:
        return not ends_rudely(self.whole_text, self.vocabulary[token].decode(errors="replace"))

    @property
    def is_decent(self) -> bool:
        return all(replace(self, picked=self.picked[:n]).allows(token) for n, token in enumerate(self.picked))


@dataclass(frozen=True)
class Reply:
    """A model's answer, or else what the page says in its place."""

    answer: ModelQuestion | None = None
    refusal: str = ""
    may_retry: bool = False
    pause_ms: int = 0
    model_status: ModelStatus | None = None


@require_safe
@not_mid_round
def next_word(request: HttpRequest) -> HttpResponse:
    form, asker = NextWordForm(request.GET), _asker(request)
    is_valid, listed = form.is_valid(), listed_models()
    models = form.models(running_models())
    fixed = {
        "form": form,
        "examples": EXAMPLES,
        "top_k_choices": TOP_K_CHOICES,
        "model": models[0] if len(models) == 1 else None,
        "model_key": models[0].key if len(models) == 1 else SIDE_BY_SIDE,
        "seats": listed if len(listed) > 1 else (),
        "whole_text": form.cleaned_data.get("text", ""),
    }

    def page(*replies: Reply, **context: Any) -> HttpResponse:
        status = HTTPStatus.TOO_MANY_REQUESTS if any(each.may_retry for each in replies) else HTTPStatus.OK
        return render(request, "lab/next_word.html", fixed | vars(replies[0]) | context, status=status)

    if not is_valid:
        return page(Reply(refusal=form.complaint))
    text = form.cleaned_data["text"]
    if len(models) > 1:
        writings = [Writing(model, text, ()) for model in models]
        replies = [_reply(each, asker) for each in writings]
        columns = list(map(_column, writings, replies))
        widest_percent = max(each.get("widest_percent", 0) for each in columns)
        return page(*replies, columns=columns, widest_percent=widest_percent)
    writing = Writing(models[0], text, form.cleaned_data["picked"])
    if "undo" in request.GET:
        return redirect(_address_with(request, writing.model, writing.picked[:-1]))
    reply = _reply(writing, asker)
    if reply.answer is None:
        return page(reply)
    logits = _logits(reply.answer)
    has_room = len(writing.picked) < MOST_PICKED
    if "draw" in request.GET and has_room:
        drawn = draw(form.dials.chances(logits), writing.allows, np.random.default_rng())
        if drawn is not None:
            return redirect(_address_with(request, writing.model, [*writing.picked, drawn]))
    return page(
        reply,
        has_room=has_room,
        whole_text=writing.whole_text[-MOST_CHARACTERS:],
        vocabulary_size=len(writing.vocabulary),
        **_forecast(writing, logits, form.dials),
        **_path(reply.answer, writing.vocabulary),
        **_merges(reply.answer, writing.vocabulary, form.cleaned_data["word"]),
    )


def _reply(writing: Writing, asker: str) -> Reply:
    """Puts the question, if nobody has yet."""
    model = writing.model
    question = question_about(model, writing.text, writing.picked)
    is_answered = question is not None and question.is_answered
    if not is_answered and not model_takes_questions(model):
        return Reply(model_status=model_status([model]))
    if any(token >= len(writing.vocabulary) for token in writing.picked):
        # Translators: "picked" is part of the page's address, and stays as it is.
        complaint = _("Check “picked” in the address. {name} has no such token.")
        return Reply(refusal=complaint.format(name=model.name))
    if not writing.is_decent:
        return Reply(refusal=_("This page does not show rude words. Try another text."))
    if question is None:
        try:
            ask_model(model, writing.text, writing.picked, asker)
        except Refusal as error:
            return Reply(refusal=worded(error), may_retry=True)
    if question is None or not is_answered:
        return Reply(pause_ms=_PAUSE_MS_A_QUESTION * (2 + queue_length()))
    if question.refusal:
        return Reply(refusal=worded(Refusal(question.refusal, name=model.name, most=MOST_TEXT_TOKENS)))
    return Reply(question)


def _logits(answer: ModelQuestion) -> NDArray[np.float32]:
    return np.frombuffer(answer.logits, "<f4")


def _column(writing: Writing, reply: Reply) -> dict[str, Any]:
    """One model's half of the page. Their tokens differ, so picking one adds it to the text for both."""
    column = {"model": writing.model, **vars(reply)}
    if reply.answer is None:
        return column
    forecast = _forecast(writing, _logits(reply.answer), Dials())
    longer = [replace(writing, picked=[each.token]).whole_text for each in forecast["candidates"]]
    typable = [text if text.isprintable() and len(text) <= MOST_CHARACTERS else "" for text in longer]
    tokens = [writing.vocabulary[token] for word in reply.answer.merges for token in word[-1]]
    return column | forecast | {"tokens": tokens, "rows": zip(forecast["candidates"], typable, strict=True)}


def _asker(request: HttpRequest) -> str:
    """A browser, since a whole school shares an address. The address serves until the cookie comes back."""
    known_as = request.COOKIES.get(settings.CSRF_COOKIE_NAME) or request.META["REMOTE_ADDR"]
    get_token(request)
    return salted_hmac("lab asker", known_as, algorithm="sha256").hexdigest()


def _address_with(request: HttpRequest, model: LanguageModel, picked: Sequence[int]) -> str:
    fields = request.GET.copy()
    for command in ("draw", "undo"):
        fields.pop(command, None)
    fields["model"] = model.key
    fields.setlist("picked", [str(token) for token in picked])
    return f"{request.path}?{fields.urlencode()}"


def _forecast(writing: Writing, logits: NDArray[np.float32], dials: Dials) -> dict[str, Any]:
    own, chances = Dials().chances(logits), dials.chances(logits)
    likeliest: Iterator[int] = filter(writing.allows, map(int, np.argsort(-logits)))
    candidates = [
        Candidate(token, writing.vocabulary[token], 100 * own[token], 100 * chances[token])
        for token in islice(likeliest, _TOKENS_SHOWN)
    ]
    return {
        "candidates": candidates,
        "widest_percent": max(25, *(max(each.percent, each.own_percent) for each in candidates)),
        "other_percent": max(0, 100 - sum(each.percent for each in candidates)),
        "tokens_in_play": int(np.count_nonzero(chances)),
        "entropy": entropy_bits(chances),
        "even_choices": round(2 ** entropy_bits(chances)),
        "own_entropy": entropy_bits(own),
        "is_dialled": dials != Dials(),
    }


def _path(question: ModelQuestion, vocabulary: list[bytes]) -> dict[str, Any]:
    chances = [max(chance, 1e-45) for chance in question.picked_chances]  # The least that 32 bits can hold.
    steps = zip(question.picked, chances, accumulate(chances, mul), strict=True)
    return {
        "path": [(vocabulary[token], chance, product) for token, chance, product in steps],
        "path_bits": sum(-log2(chance) for chance in chances),
    }


def _merges(question: ModelQuestion, vocabulary: list[bytes], chosen: int | None) -> dict[str, Any]:
    words = question.merges
    last_byte = max(
        token for token, spelling in enumerate(vocabulary[:_BYTES_LIE_BELOW]) if len(spelling) == 1
    )
    if chosen is None or chosen >= len(words):
        chosen = max(range(len(words)), key=lambda place: len(words[place]))
    stages = [{"parts": [vocabulary[token] for token in stage]} for stage in words[chosen]]
    joins: list[dict[str, Any]] = [{}]
    for before, after in pairwise(words[chosen]):
        place = next(place for place, token in enumerate(after) if token != before[place])
        joins.append({"place": place, "merge_number": after[place] - last_byte})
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
