"""Who teaches a class."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from corpora.errors import Refusal
from games.accounts.access import teacher
from games.accounts.models import Player
from games.classroom.actions.co_teachers import invite_co_teacher, stop_teaching
from games.classroom.views.access import own_class
from games.rooms.views.forms import any_number_in
from games.shared.share_links import share_link


@require_safe
def teachers(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = own_class(request, class_id)
    players = Player.objects.in_bulk(school_class.teacher_ids)
    context = {"school_class": school_class, "teachers": [players[pk] for pk in school_class.teacher_ids]}
    return render(request, "classroom/classes/teachers.html", context)


@require_POST
def invite(request: HttpRequest, class_id: int) -> HttpResponse:
    token = invite_co_teacher(own_class(request, class_id), teacher(request))
    link = share_link(request, reverse("invitation", args=[token]))
    messages.success(request, render_to_string("classroom/classes/teachers_link.html", {"link": link}))
    return redirect("class-teachers", class_id)


@require_POST
def remove(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class, me = own_class(request, class_id), teacher(request)
    leaver_id = any_number_in(request.POST, "teacher") or 0
    if me.pk not in (leaver_id, school_class.teacher_id):
        raise Refusal("Only the class’s owner can do that.")
    stop_teaching(class_id, leaver_id)
    if leaver_id != me.pk:
        return redirect("class-teachers", class_id)
    messages.success(request, _("You no longer teach {name}.").format(name=school_class.name))
    return redirect("teach")
