"""A teacher's classes."""

from datetime import date

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from corpora.errors import Refusal
from games.accounts.access import teacher
from games.accounts.models import SchoolClass
from games.accounts.queries import current_player, site_settings
from games.classroom.actions import classes as actions
from games.classroom.actions import deleting
from games.classroom.actions.deletion_dates import set_deletion_date
from games.classroom.actions.lessons import open_lesson
from games.classroom.actions.plans import prepare_plan
from games.classroom.queries.classes import class_standings, classes_of, members_ever_of, members_of
from games.classroom.queries.deletion_dates import WARNING_PERIOD, soon_deleted
from games.classroom.queries.namesakes import namesakes_among
from games.classroom.queries.plans import own_plans
from games.classroom.queries.reports import reported_rooms, rooms_of_class
from games.classroom.registers.reading import MAX_NAMES
from games.classroom.views.access import own_class
from games.classroom.views.classes.forms import ClassForm, DeletionDateForm, RegisterForm
from games.shared.explaining import explained_on
from games.shared.sent_numbers import numbers_in
from games.shared.share_links import share_link

_LEADERS_SHOWN = 10
_FIRST_PLAN = "taster"


def teach(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if request.method != "POST" and not (player and player.may_teach):
        site = site_settings()
        ways_in = {"may_sign_up": site.teachers_may_sign_up, "contact": site.privacy_contact}
        return render(request, "classroom/classes/becoming_a_teacher.html", ways_in)
    player = teacher(request)
    form = ClassForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        school_class, is_new = actions.create_class(player, form.cleaned_data["name"])
        if not is_new:
            messages.info(request, _("You already have a class of that name. Here it is."))
        return redirect(school_class)
    context = {
        "classes": classes_of(player),
        "soon_deleted": soon_deleted(player.taught_classes),
        "is_new": not own_plans(player.pk).exists(),
        "link": share_link(request, "/"),
        "form": form,
        "reported_rooms": reported_rooms(player).filter(plan__school_class=None),
    }
    return render(request, "classroom/classes/teach.html", context)


@require_POST
def first_lesson(request: HttpRequest) -> HttpResponse:
    plan = prepare_plan(teacher(request), None, _FIRST_PLAN)
    return redirect("console", open_lesson(plan, rehearsal=False).pk)


@require_safe
def overview(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class, everyone = own_class(request, class_id), members_ever_of(class_id)
    members = {member.pupil_id: member for member in everyone if not member.is_removed}
    removed = [member for member in everyone if member.is_removed]
    asked_about = numbers_in(request.GET.getlist("removed"))
    leaders = (each for each in class_standings(class_id) if each.place <= _LEADERS_SHOWN)
    context = {
        "school_class": school_class,
        "members": list(members.values()),
        "removed": removed,
        "is_soon_deleted": soon_deleted(SchoolClass.objects.filter(pk=class_id)).exists(),
        "just_removed": [member for member in removed if member.pupil_id in asked_about],
        "namesakes": namesakes_among(list(members.values())),
        "has_plan": school_class.plans.exists(),
        "has_cards": any(member.card_code for member in members.values()),
        "leaders": [(each, members.get(each.pupil_id)) for each in leaders],
        "reported_rooms": rooms_of_class(school_class),
        "form": RegisterForm(),
        "most_names": MAX_NAMES,
    }
    return render(request, "classroom/classes/class.html", context)


@require_safe
def cards(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class, only = own_class(request, class_id), request.GET.get("pupil")
    printed = [
        (member, share_link(request, reverse("card", args=[member.card_code])))
        for member in members_of(class_id)
        if member.card_code and only in (None, str(member.pupil_id))
    ]
    link = share_link(request, reverse("find-card"))
    context = {"school_class": school_class, "cards": printed, "link": link}
    return render(request, "classroom/classes/cards.html", context)


def join_link(request: HttpRequest, class_id: int) -> HttpResponse:
    """It shows no label, so it can go on the projector."""
    school_class = own_class(request, class_id)
    if request.method == "POST":
        actions.replace_join_link(school_class)
        messages.success(
            request, _("The old link no longer works. Pupils who have joined stay in the class.")
        )
        return redirect("class-link", class_id)
    link = share_link(request, reverse("join-class", args=[school_class.join_code]))
    return render(request, "classroom/classes/link.html", {"school_class": school_class, "link": link})


def rename(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = own_class(request, class_id)
    form = ClassForm(request.POST if request.method == "POST" else None, initial={"name": school_class.name})
    if form.is_valid():
        with explained_on(form, "name"):
            actions.rename_class(school_class, form.cleaned_data["name"])
            return redirect(school_class)
    return render(request, "classroom/classes/rename.html", {"school_class": school_class, "form": form})


def deletion_date(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = own_class(request, class_id)
    sent = QueryDict() if "keep" in request.POST else request.POST
    form = DeletionDateForm(
        sent if request.method == "POST" else None, initial={"delete_on": school_class.delete_on}
    )
    if form.is_valid():
        with explained_on(form, "delete_on"):
            if school_class.teacher_id != request.user.pk and _is_sooner(form, school_class):
                raise Refusal("Only the class’s owner can do that.")
            set_deletion_date(school_class, form.cleaned_data["delete_on"])
            saved, kept = _("The date is saved."), _("The class is kept until you delete it.")
            messages.success(request, saved if form.cleaned_data["delete_on"] else kept)
            return redirect(school_class)
    context = {"school_class": school_class, "form": form, "warning_days": WARNING_PERIOD.days}
    return render(request, "classroom/classes/deletion_date.html", context)


def delete(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = get_object_or_404(teacher(request).classes, pk=class_id)  # Only its owner may.
    if request.method == "POST":
        deleting.delete_class(school_class)
        messages.success(
            request, _("The class {name} is deleted, with all its data.").format(name=school_class.name)
        )
        return redirect("teach")
    return render(request, "classroom/classes/delete.html", {"school_class": school_class})


def _is_sooner(form: DeletionDateForm, school_class: SchoolClass) -> bool:
    """A co-teacher may only put the date off."""
    return bool((form.cleaned_data["delete_on"] or date.max) < (school_class.delete_on or date.max))
