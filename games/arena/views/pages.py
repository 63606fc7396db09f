"""An arena's page, for its class and their teacher."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from corpora.actions import request_model_play
from corpora.queries import model_status
from corpora.shelves import SHELVES
from corpora.text.languages import LANGUAGES
from games.accounts.access import known_player
from games.accounts.models import Pupil
from games.accounts.tokens import token_hash
from games.arena.actions.entries import new_entry_token
from games.arena.actions.playing import start_or_resume_against
from games.arena.queries.board import board_of
from games.arena.queries.entries import entry_of, runs_of
from games.classroom.views.plans.forms import DeadlineForm
from games.models import Arena, Run
from games.shared.lookups import found
from games.shared.share_links import share_link

# Carries a new token across the redirect, since the database holds only its hash.
_TOKEN_COOKIE = "guessgame_arena_token"
_TOKEN_SECONDS = 60


@require_safe
def page(request: HttpRequest, arena_id: int) -> HttpResponse:
    arena, pupil = _arena_and_pupil(request, arena_id)
    board = board_of(arena)
    awaited = [model for model in board.awaited if model_status([model]).is_coming]
    for passage in board.passages if awaited else ():
        request_model_play(passage)
    context = {
        "arena": arena,
        "language": LANGUAGES[arena.language],
        "shelf": SHELVES.get(arena.shelf),
        "board": board,
        "awaited": awaited,
        "pupil": pupil,
        "site": share_link(request, "").site,
    }
    if pupil:
        entry, token = entry_of(arena, pupil), request.COOKIES.get(_TOKEN_COOKIE, "")
        is_theirs = entry and entry.token_hash == token_hash(token)
        runs = runs_of(arena, pupil)
        context |= {"entry": entry, "token": token if is_theirs else "", "runs": runs}
        context["has_finished"] = any(each.run.is_final and each.figures for each in runs)
    else:
        context["deadline_form"] = DeadlineForm(initial={"deadline": arena.deadline})
        context["shows_labels"] = "labels" in request.GET
    response = render(request, "arena/arena.html", context)
    if _TOKEN_COOKIE in request.COOKIES:
        response.delete_cookie(_TOKEN_COOKIE, path=request.path)
    return response


@require_POST
def token(request: HttpRequest, arena_id: int) -> HttpResponse:
    arena, pupil = _arena_and_pupil(request, arena_id)
    response = redirect(arena)
    response.set_cookie(
        _TOKEN_COOKIE,
        new_entry_token(arena, found(pupil)),
        max_age=_TOKEN_SECONDS,
        path=arena.get_absolute_url(),
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    return response


@require_POST
def play(request: HttpRequest, arena_id: int, run_id: int) -> HttpResponse:
    arena, _ = _arena_and_pupil(request, arena_id)
    finished = Run.objects.filter(entry__arena=arena, is_final=True, finished_at__isnull=False)
    run = get_object_or_404(finished, pk=run_id, entry__pupil__removed_at=None)
    return redirect(start_or_resume_against(known_player(request), run))


def _arena_and_pupil(request: HttpRequest, arena_id: int) -> tuple[Arena, Pupil | None]:
    """The teacher has no place in the class."""
    player, arena = known_player(request), get_object_or_404(Arena, pk=arena_id)
    if player.may_teach and player.pk in arena.school_class.teacher_ids:
        return arena, None
    return arena, get_object_or_404(player.enrolments, school_class=arena.school_class_id)
