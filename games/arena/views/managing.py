"""What a teacher does to an arena."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.accounts.access import teacher
from games.arena.actions.arenas import move_deadline, open_arena
from games.arena.exports.workbook import arena_workbook
from games.arena.queries.board import board_of
from games.arena.views.forms import ArenaForm
from games.classroom.views.access import own_class
from games.classroom.views.plans.forms import DeadlineForm
from games.models import Arena, delete_arenas
from games.shared.downloads import download
from games.shared.explaining import accepted, carried_out


def new(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = own_class(request, class_id)
    form = ArenaForm(teacher(request).pk, request.POST if request.method == "POST" else None)
    if arena := carried_out(form, partial(open_arena, school_class)):
        return redirect(arena)
    return render(request, "arena/new.html", {"school_class": school_class, "form": form})


@require_POST
def deadline(request: HttpRequest, arena_id: int) -> HttpResponse:
    arena = _own_arena(request, arena_id)
    move_deadline(arena, **accepted(DeadlineForm(request.POST)))
    messages.success(request, _("The deadline has moved."))
    return redirect(arena)


@require_safe
def workbook(request: HttpRequest, arena_id: int) -> HttpResponse:
    arena = _own_arena(request, arena_id)
    return download(arena_workbook(board_of(arena)), f"{arena.school_class} {arena}", "xlsx")


def delete(request: HttpRequest, arena_id: int) -> HttpResponse:
    arena = _own_arena(request, arena_id)
    if request.method != "POST":
        return render(request, "arena/delete.html", {"arena": arena})
    delete_arenas(Arena.objects.filter(pk=arena.pk))
    messages.success(request, _("The arena has been deleted."))
    return redirect(arena.school_class)


def _own_arena(request: HttpRequest, arena_id: int) -> Arena:
    return get_object_or_404(Arena, pk=arena_id, school_class__in=teacher(request).taught_classes)
