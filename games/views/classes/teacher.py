"""A teacher's classes and their pupils."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.actions import classes as actions
from games.actions import deleting
from games.actions.refusals import RefusedError
from games.queries.classes import class_standings, classes_of, members_of
from games.queries.reports import reported_rooms, rooms_of_class
from games.views.access import found, own_class, teacher
from games.views.classes.forms import ClassForm, LabelForm, RosterForm
from games.views.refusals import explains_refusals
from games.views.share_links import share_link
from guessgame.accounts.models import Pupil, SchoolClass
from guessgame.accounts.queries import current_player
from guessgame.accounts.rosters import MAX_PASTED_NAMES

_LEADERS_SHOWN = 10


@never_cache
@explains_refusals
def teach(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if request.method != "POST" and not (player and player.may_teach):
        return render(request, "classes/becoming_a_teacher.html")
    player = teacher(request)
    form = ClassForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        school_class, is_new = actions.create_class(player, form.cleaned_data["name"])
        if not is_new:
            messages.info(request, "You already have a class of that name. Here it is.")
        return redirect(school_class)
    context = {
        "classes": classes_of(player),
        "form": form,
        "reported_rooms": reported_rooms(player).filter(competition__school_class=None),
    }
    return render(request, "classes/teach.html", context)


@require_safe
@never_cache
def overview(request: HttpRequest, class_id: int) -> HttpResponse:
    return _overview(request, own_class(request, class_id), RosterForm())


@require_POST
@never_cache
def add_pupils(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class, form = own_class(request, class_id), RosterForm(request.POST)
    if form.is_valid():
        labels = form.cleaned_data["names"]
        try:
            added = len(actions.add_pupils(school_class, labels))
        except RefusedError as refusal:
            form.add_error("names", str(refusal))
        else:
            repeats = f" Already in the class: {len(labels) - added}." if added < len(labels) else ""
            messages.success(request, f"Added {added} pupil{pluralize(added)}.{repeats}")
            # Or the browser would keep the form's fragment, and scroll past the news.
            return redirect(f"{school_class.get_absolute_url()}#main")
    return _overview(request, school_class, form)


@require_safe
@never_cache
def cards(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class, only = own_class(request, class_id), request.GET.get("pupil")
    printed = [
        (member, share_link(request, reverse("card", args=[member.card_code])))
        for member in members_of(class_id)
        if member.card_code and only in (None, str(member.pupil_id))
    ]
    context = {
        "school_class": school_class,
        "cards": printed,
        "link": share_link(request, reverse("find-card")),
    }
    return render(request, "classes/cards.html", context)


@never_cache
def join_link(request: HttpRequest, class_id: int) -> HttpResponse:
    """It shows no label, so it can go on the projector."""
    school_class = own_class(request, class_id)
    if request.method == "POST":
        actions.replace_join_link(school_class)
        messages.success(request, "The old link no longer works. Pupils who have joined stay in the class.")
        return redirect("class-link", class_id)
    link = share_link(request, reverse("join-class", args=[school_class.join_code]))
    return render(request, "classes/link.html", {"school_class": school_class, "link": link})


@never_cache
def rename(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = own_class(request, class_id)
    form = ClassForm(request.POST if request.method == "POST" else None, initial={"name": school_class.name})
    if form.is_valid():
        actions.rename_class(school_class, form.cleaned_data["name"])
        return redirect(school_class)
    return render(request, "classes/rename.html", {"school_class": school_class, "form": form})


@never_cache
def delete(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = own_class(request, class_id)
    if request.method == "POST":
        deleting.delete_class(school_class)
        messages.success(request, f"{school_class.name} is deleted, with all its data.")
        return redirect("teach")
    return render(request, "classes/delete.html", {"school_class": school_class})


@never_cache
def pupil(request: HttpRequest, class_id: int, pupil_id: int) -> HttpResponse:
    pupil = _own_pupil(request, class_id, pupil_id)
    form = LabelForm(request.POST if request.method == "POST" else None, initial={"label": pupil.label})
    if form.is_valid():
        actions.relabel(pupil, form.cleaned_data["label"], pupil.student_id)
        return redirect(pupil.school_class)
    member = found(next((each for each in members_of(class_id) if each.pupil_id == pupil_id), None))
    context = {"school_class": pupil.school_class, "member": member, "form": form}
    return render(request, "classes/pupil.html", context)


@require_POST
def new_card(request: HttpRequest, class_id: int, pupil_id: int) -> HttpResponse:
    actions.issue_card(_own_pupil(request, class_id, pupil_id))
    messages.success(request, "Only this card now opens the pupil’s place in the class.")
    return redirect(reverse("class-cards", args=[class_id], query={"pupil": pupil_id}))


@require_POST
def remove_pupil(request: HttpRequest, class_id: int, pupil_id: int) -> HttpResponse:
    deleting.erase_pupils(own_class(request, class_id), [pupil_id])
    messages.success(request, "The pupil is removed, with their results.")
    return redirect("class", class_id)


def _own_pupil(request: HttpRequest, class_id: int, pupil_id: int) -> Pupil:
    return get_object_or_404(own_class(request, class_id).pupils, pk=pupil_id)


def _overview(request: HttpRequest, school_class: SchoolClass, form: RosterForm) -> HttpResponse:
    members, standings = members_of(school_class.pk), class_standings(school_class.pk)
    member_with_id = {member.pupil_id: member for member in members}
    context = {
        "school_class": school_class,
        "members": members,
        "has_cards": any(member.card_code for member in members),
        "leaders": [(each, member_with_id.get(each.pupil_id)) for each in standings[:_LEADERS_SHOWN]],
        "reported_rooms": rooms_of_class(school_class),
        "form": form,
        "most_names": MAX_PASTED_NAMES,
    }
    return render(request, "classes/class.html", context)
