"""Writing a sentence, and its link: an invitation until it has been played, and then the standings."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from corpora.actions import request_model_play
from corpora.set_sentences import cut_sentence
from corpora.text.languages import LANGUAGES
from games.accounts.access import known_player
from games.accounts.actions import player_or_new_guest
from games.models import Sentence
from games.play.queries.attempts import open_contested_attempt
from games.play.queries.strangers import hidden_from, is_pupil
from games.sentences.actions import remove_sentences, set_sentence, start_or_resume_sentence
from games.sentences.queries import attempt_at, removed_with, sentences_of, standing_sentences, standings_of
from games.shared import rations
from games.shared.explaining import carried_out
from games.shared.lookups import found
from games.shared.share_links import share_link
from games.shared.wording import active_language, worded


class SentenceForm(forms.Form):
    text = forms.CharField(
        label=_("Your sentence"),
        help_text=_("From 10 to 100 letters and spaces. Capitals and punctuation are not guessed."),
        widget=forms.Textarea({"rows": 3, "autocomplete": "off"}),
    )
    opening = forms.CharField(
        label=_("An opening, if you want to give a clue"),
        required=False,
        help_text=_("Your friends read this first."),
        widget=forms.TextInput({"placeholder": _("Such as: In my fridge is…"), "autocomplete": "off"}),
    )
    language = forms.ChoiceField(
        label=_("Language"),
        choices=lambda: [(code, worded(each.name)) for code, each in LANGUAGES.items()],
        initial=active_language,
    )


def write(request: HttpRequest) -> HttpResponse:
    def set_it(text: str, opening: str, language: str) -> Sentence:
        cut = cut_sentence(opening, text, LANGUAGES[language])
        rations.SENTENCES.take(request, request.user.pk)
        return set_sentence(player_or_new_guest(request), cut, LANGUAGES[language])

    form = SentenceForm(request.POST if request.method == "POST" else None, label_suffix="")
    if made := carried_out(form, set_it):
        return redirect(made)
    player_id = request.user.pk
    context = {
        "form": form,
        "unfinished": player_id and open_contested_attempt(player_id),
        "sentences": player_id and sentences_of(player_id),
        "is_pupil": is_pupil(player_id),
    }
    return render(request, "sentences/write.html", context)


def sentence_page(request: HttpRequest, code: str) -> HttpResponse:
    sentence, viewer_id = standing_sentences().filter(code=code).first(), request.user.pk
    if sentence is None:
        return render(request, "sentences/gone.html", status=404)
    mine = attempt_at(sentence, viewer_id) if viewer_id else None
    is_author, is_hidden = sentence.author_id == viewer_id, hidden_from(viewer_id, [sentence.author_id])
    if is_hidden and mine is None:
        return render(request, "sentences/for_classmates.html", status=403)
    if request.method == "POST":
        return redirect(start_or_resume_sentence(player_or_new_guest(request), sentence))
    context: dict[str, Any] = {
        "sentence": sentence,
        "mine": mine,
        "author": None if is_hidden else sentence.author,
    }
    if not _knows_the_text(sentence, viewer_id):
        return render(request, "sentences/invitation.html", context | {"is_pupil": is_pupil(viewer_id)})
    context |= {
        "is_author": is_author,
        "is_for_classmates": is_pupil(sentence.author_id),
        "link": share_link(request, sentence.get_absolute_url()),
    }
    return render(request, "sentences/sentence.html", context | _standings(request, sentence))


@require_safe
def standings(request: HttpRequest, code: str) -> HttpResponse:
    sentence = get_object_or_404(standing_sentences(), code=code)
    if not _knows_the_text(sentence, request.user.pk):
        raise Http404
    return render(request, "sentences/standings.html", _standings(request, sentence))


@require_POST
def remove(request: HttpRequest, code: str) -> HttpResponse:
    sentence = get_object_or_404(known_player(request).sentences, code=code)
    remove_sentences(Sentence.objects.filter(pk=sentence.pk))
    messages.success(request, _("Your sentence has been removed."))
    return redirect("set-sentence")


def removed_round(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    """What stands at the address of a round whose sentence was removed. It names nobody."""
    points = found(removed_with(attempt_id)).last_points[str(attempt_id)]
    return render(request, "sentences/removed_round.html", {"scored": points})


def _knows_the_text(sentence: Sentence, viewer_id: int | None) -> bool:
    if viewer_id is None:
        return False
    mine = attempt_at(sentence, viewer_id)
    return sentence.author_id == viewer_id or bool(mine and mine.closed_at)


def _standings(request: HttpRequest, sentence: Sentence) -> dict[str, Any]:
    passage = found(sentence.passage)
    table = standings_of(sentence, passage, known_player(request).pk)
    if table.model_status:
        request_model_play(passage)
    return {"standings": table, "model_status": table.model_status}
