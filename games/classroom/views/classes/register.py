"""Adding a register to a class: reading it, showing what it would make, and making the cards."""

import json

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from corpora.errors import Refusal
from games.accounts.models import SchoolClass
from games.accounts.rosters import Entry
from games.classroom.actions.classes import add_pupils, give_student_ids
from games.classroom.queries.classes import members_of
from games.classroom.registers.layout import Layout
from games.classroom.registers.preview import Preview
from games.classroom.registers.reading import MAX_NAMES
from games.classroom.views.access import own_class
from games.classroom.views.classes.forms import RegisterForm, TicksForm
from games.shared.explaining import explained_on
from games.shared.wording import worded


def preview(request: HttpRequest, class_id: int) -> HttpResponse:
    """It stores nothing, so its answer is a page, where any other form's is a redirect."""
    school_class = own_class(request, class_id)
    form = RegisterForm(request.POST, request.FILES) if request.method == "POST" else RegisterForm()
    if form.is_valid():
        with explained_on(form, "file" if form.cleaned_data["file"] else "names"):
            register = form.register()
            guess = Preview.guessed(register.table, _listed(school_class))
            return _show(request, school_class, guess, sheet=register.sheet)
    context = {"school_class": school_class, "form": form, "most_names": MAX_NAMES}
    return render(request, "classroom/classes/register.html", context)


def make_cards(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class, form = own_class(request, class_id), TicksForm(request.POST)
    if not form.is_valid():
        return redirect("add-pupils", class_id)
    ticked = _as_ticked(form, school_class)
    now = ticked.since(form.cleaned_data["in_class"] & frozenset(range(len(ticked.layout.table))))
    if "look" in request.POST or now.problem:
        return _show(request, school_class, now)
    if now.rows != ticked.rows:
        return _show(
            request, school_class, now, refusal=_("The class has just changed. Check the ticks again.")
        )
    if now.cards:
        labels, student_ids = zip(*now.cards.values(), strict=True)
        try:
            added = len(add_pupils(school_class, labels, student_ids))
        except Refusal as refusal:
            return _show(request, school_class, now, refusal=worded(refusal))
        messages.success(
            request, ngettext("Added {count} pupil.", "Added {count} pupils.", added).format(count=added)
        )
    if now.new_ids:
        give_student_ids(school_class, now.new_ids.values())
        messages.success(request, _("The student IDs are saved."))
    return redirect(school_class)


def _listed(school_class: SchoolClass) -> list[Entry]:
    return [Entry(member.label, member.student_id) for member in members_of(school_class.pk) if member.label]


def _as_ticked(form: TicksForm, school_class: SchoolClass) -> Preview:
    table, id_column = form.cleaned_data["table"], form.cleaned_data["id_column"]
    columns, rows = frozenset(range(len(table[0]))), frozenset(range(len(table)))
    return Preview(
        Layout(table),
        _listed(school_class),
        columns & form.cleaned_data["column"],
        rows & form.cleaned_data["row"],
        id_column if id_column in columns else None,
    )


def _show(
    request: HttpRequest, school_class: SchoolClass, shown: Preview, sheet: str = "", refusal: str = ""
) -> HttpResponse:
    context = {
        "school_class": school_class,
        "preview": shown,
        "table": json.dumps(shown.layout.table, ensure_ascii=False, separators=(",", ":")),
        "sheet": sheet,
        "problem": refusal or shown.problem,
    }
    return render(request, "classroom/classes/register_preview.html", context)
