"""Corpora as their players and owners see them."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from corpora.actions import delete_corpus
from corpora.imports.queries import own_imports
from corpora.machines.registry import MACHINES, missing_machines
from corpora.models import Corpus, Passage
from corpora.moderation import describe_as_owner, hide_as_owner
from corpora.queries import (
    corpora_for_teacher,
    open_passages,
    own_corpora,
    public_corpora,
    running_models,
    stocked_shelves,
)
from corpora.shelves import SHELVES
from corpora.text.languages import LANGUAGES
from games.accounts.access import teacher
from games.accounts.actions import player_or_new_guest
from games.accounts.queries import current_player
from games.classroom.actions.plans import prepare_plan
from games.classroom.queries.plans import ready_plans_for
from games.classroom.ready_plans import READY_LESSONS
from games.classroom.views.plans.forms import ClassChoiceForm
from games.play.actions.exposure import note_seen
from games.play.actions.solo import start_or_resume_corpus, start_or_resume_shelf
from games.play.queries.passages import modes_of
from games.play.views.access import chosen_mode
from games.shared.explaining import accepted
from games.shared.lookups import found
from games.texts.views.forms import DetailsForm
from games.texts.views.typed_details import details_form, forget_typed, keep_typed

_PASSAGES_A_PAGE = 10
_MOST_AUTHORS_NAMED = 8


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {"shelves": stocked_shelves(), "published": public_corpora().filter(shelf="")}
    if teacher_id := _teacher_id(request):
        context |= {"own": own_corpora(teacher_id), "imports": own_imports(teacher_id).filter(corpus=None)}
    return render(request, "texts/list.html", context)


@require_safe
def text(request: HttpRequest, slug: str) -> HttpResponse:
    teacher_id = _teacher_id(request)
    own = own_corpora(teacher_id).filter(slug=slug).first() if teacher_id else None
    corpus = own or get_object_or_404(public_corpora(), slug=slug)
    language = LANGUAGES[corpus.language]
    missing = missing_machines(language, corpus.prose_symbols)
    running = running_models()
    here = [each for each in MACHINES.values() if not each.is_language_model or each in running]
    authors = open_passages(corpus).exclude(author="").values_list("author", flat=True).distinct()
    context = {
        "corpus": corpus,
        "is_model_written": corpus.origin == Corpus.Origin.ORIGINAL,
        "language": language,
        "modes": modes_of(corpus),
        "machines": [each for each in here if each.plays(language) and each not in missing],
        "missing_machines": missing,
        "foreign_machines": [each for each in here if not each.plays(language)],
        "authors": authors,
        "names_authors": len(authors) <= _MOST_AUTHORS_NAMED,
    }
    if teacher_id and not corpus.is_draft:
        context |= {"class_form": ClassChoiceForm(teacher_id), "plans": ready_plans_for(corpus)}
    if teacher_id and own:
        return render(request, "texts/own.html", context | _owners_view(request, own, teacher_id))
    return render(request, "texts/text.html", context)


@require_POST
def play(request: HttpRequest, slug: str) -> HttpResponse:
    corpus, mode = get_object_or_404(public_corpora(), slug=slug), chosen_mode(request.POST)
    return redirect(start_or_resume_corpus(player_or_new_guest(request), corpus, mode))


@require_POST
def play_shelf(request: HttpRequest, shelf_key: str, language_code: str) -> HttpResponse:
    shelf, language = found(SHELVES.get(shelf_key)), found(LANGUAGES.get(language_code))
    mode = chosen_mode(request.POST)
    return redirect(start_or_resume_shelf(player_or_new_guest(request), shelf, language, mode))


@require_POST
def plan(request: HttpRequest, slug: str) -> HttpResponse:
    me = teacher(request)
    corpus = get_object_or_404(corpora_for_teacher(me.pk), slug=slug)
    key = request.POST.get("plan", "")
    found(READY_LESSONS.get(key))
    school_class = accepted(ClassChoiceForm(me.pk, request.POST))["school_class"]
    return redirect("plan", prepare_plan(me, school_class, key, corpus).pk)


@require_POST
def save(request: HttpRequest, slug: str) -> HttpResponse:
    corpus, form = _own_corpus(request, slug), DetailsForm(request.POST)
    if not form.is_valid():
        keep_typed(request, corpus)
        return redirect(reverse("text", args=[slug], fragment="details"))
    forget_typed(request, corpus)
    if describe_as_owner(corpus, form.cleaned_data):
        messages.success(request, _("Saved."))
    else:
        messages.success(
            request,
            _("This text is public, so your change will show once the site’s operator approves it."),
        )
    return redirect(corpus)


@require_POST
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    corpus = _own_corpus(request, slug)
    if "discard" in request.POST and not corpus.is_draft:
        messages.info(request, _("This text has been saved since that preview, so it was not discarded."))
        return redirect(corpus)
    forget_typed(request, corpus)
    delete_corpus(corpus)
    news = _("“{title}” has been discarded.") if corpus.is_draft else _("“{title}” has been deleted.")
    messages.success(request, news.format(title=corpus.title))
    return redirect("texts")


@require_POST
def hide(request: HttpRequest, slug: str, passage_id: int) -> HttpResponse:
    corpus = _own_corpus(request, slug)
    passage = get_object_or_404(corpus.passages, pk=passage_id, pool=Passage.Pool.OPEN)
    if not hide_as_owner(passage, "hide" in request.POST):
        messages.error(request, _("Only the site’s operator can show that passage again."))
    return _back_to_passages(request, corpus, "page", f"passage-{passage.pk}")


@require_POST
def turn_page(request: HttpRequest, slug: str) -> HttpResponse:
    return _back_to_passages(request, _own_corpus(request, slug), "to", "passages")


def _back_to_passages(request: HttpRequest, corpus: Corpus, page_field: str, fragment: str) -> HttpResponse:
    keep_typed(request, corpus)
    query = {"page": request.POST.get(page_field, 1)}
    return redirect(reverse("text", args=[corpus.slug], query=query, fragment=fragment))


def _teacher_id(request: HttpRequest) -> int | None:
    player = current_player(request)
    return player.pk if player and player.may_teach else None


def _own_corpus(request: HttpRequest, slug: str) -> Corpus:
    return get_object_or_404(own_corpora(teacher(request).pk), slug=slug)


def _owners_view(request: HttpRequest, corpus: Corpus, teacher_id: int) -> dict[str, Any]:
    passages = corpus.passages.filter(pool=Passage.Pool.OPEN).order_by("pk")
    page = Paginator(passages, _PASSAGES_A_PAGE).get_page(request.GET.get("page"))
    note_seen(teacher_id, [passage.pk for passage in page])
    return {
        "page": page,
        "left_out": sorted(corpus.left_out, key=lambda pair: -pair[1]),
        "left_out_percent": sum(percent for _reason, percent in corpus.left_out),
        "details_form": details_form(request, corpus),
    }
