"""What a teacher does to pupils: labels, cards, merging, removing and erasing."""

from collections.abc import Iterable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from games.accounts.enrolling import merge_pupils
from games.accounts.models import SchoolClass
from games.classroom.actions import pupils as actions
from games.classroom.actions.classes import issue_card, relabel
from games.classroom.actions.deleting import erase_pupils
from games.classroom.queries.classes import Member, members_ever_of, members_of, rounds_played_by
from games.classroom.views.access import own_class
from games.classroom.views.classes.forms import LabelForm
from games.shared.sent_numbers import numbers_in

_TICK_FIRST = gettext_lazy("Tick at least one pupil first.")


def pupil(request: HttpRequest, class_id: int, pupil_id: int) -> HttpResponse:
    school_class, members = own_class(request, class_id), members_of(class_id)
    member = next((each for each in members if each.pupil_id == pupil_id), None)
    if member is None:
        return _no_longer_listed(request, school_class)
    known = {"label": member.label, "student_id": member.student_id}
    form = LabelForm(request.POST if request.method == "POST" else None, initial=known)
    if form.is_valid():
        relabel(member.places[0], **form.cleaned_data)
        return redirect(school_class)
    context = {
        "school_class": school_class,
        "member": member,
        "merged": member.places[1:],
        "others": [each for each in members if each is not member],
        "form": form,
    }
    return render(request, "classroom/classes/pupil.html", context)


@require_POST
def new_card(request: HttpRequest, class_id: int, pupil_id: int) -> HttpResponse:
    school_class = own_class(request, class_id)
    if (place := school_class.pupils.filter(pk=pupil_id, merged_into=None).first()) is None:
        return _no_longer_listed(request, school_class)
    issue_card(place)
    messages.success(request, _("Only this card now opens the pupil’s place in the class."))
    return redirect(reverse("class-cards", args=[class_id], query={"pupil": pupil_id}))


@require_POST
def remove(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class, chosen = own_class(request, class_id), _chosen(request.POST)
    if not chosen:
        messages.info(request, _TICK_FIRST)
        return redirect(school_class)
    actions.remove_pupils(school_class, chosen)
    return redirect(reverse("class", args=[class_id], query={"removed": _joined(chosen)}))


@require_POST
def restore(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class, chosen = own_class(request, class_id), _chosen(request.POST)
    if not chosen:
        messages.info(request, _TICK_FIRST)
    elif "erase" in request.POST:
        return redirect(reverse("erase-pupils", args=[class_id], query={"pupil": _joined(chosen)}))
    else:
        actions.restore_pupils(school_class, chosen)
        messages.success(request, _("They are back in the class, and any card that they had works again."))
    return redirect(school_class)


def erase(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class, chosen = own_class(request, class_id), _chosen(request.GET)
    members = [member for member in members_ever_of(class_id) if member.pupil_id in chosen]
    if not members:
        return _no_longer_listed(request, school_class)
    if request.method != "POST":
        context = {"school_class": school_class, "members": members}
        return render(request, "classroom/classes/erase.html", context)
    erase_pupils(school_class, [member.pupil_id for member in members])
    news = ngettext("Erased {count} pupil.", "Erased {count} pupils.", len(members))
    messages.success(request, news.format(count=len(members)))
    return redirect(school_class)


def merge(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class, chosen = own_class(request, class_id), _chosen(request.GET)
    pair = sorted((each for each in members_of(class_id) if each.pupil_id in chosen), key=_precedence)
    if len(pair) != 2:
        return _no_longer_listed(request, school_class)
    if request.method != "POST":
        context = {"school_class": school_class, "pair": [(each, rounds_played_by(each)) for each in pair]}
        return render(request, "classroom/classes/merge.html", context)
    kept, other = pair
    merge_pupils(kept.places[0], other.places[0])
    messages.success(request, _("The two are now one pupil."))
    return redirect("pupil", class_id, kept.pupil_id)


@require_POST
def separate(request: HttpRequest, class_id: int, pupil_id: int) -> HttpResponse:
    school_class = own_class(request, class_id)
    if place := school_class.pupils.filter(pk=pupil_id).first():
        actions.separate_pupil(place)
        messages.success(request, _("They are two pupils again, each with their own results."))
        return redirect(school_class)
    return _no_longer_listed(request, school_class)


def _chosen(fields: QueryDict) -> frozenset[int]:
    return frozenset(numbers_in(fields.getlist("pupil")))


def _joined(pupil_ids: Iterable[int]) -> str:
    return " ".join(map(str, sorted(pupil_ids)))


def _precedence(member: Member) -> tuple[bool, bool, int]:
    """The row that is kept is the one with a card, so that it can still be printed."""
    return not member.card_code, not member.label, member.pupil_id


def _no_longer_listed(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    """Where Back leads, after a pupil has been merged, removed or erased."""
    messages.info(request, _("That pupil has been merged, removed or erased."))
    return redirect(school_class)
