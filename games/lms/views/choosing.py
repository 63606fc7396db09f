"""A teacher chooses what an assignment in their course is to be."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from corpora.errors import Refusal
from games.accounts.access import teacher
from games.arena.actions.arenas import open_arena
from games.arena.views.forms import ArenaForm
from games.classroom.views.access import own_class
from games.classroom.views.plans.forms import usual_deadline
from games.lms.actions.assigning import choose_work, homework_from
from games.lms.actions.launches import STALE, Step
from games.lms.addresses import tool_at
from games.lms.queries.launches import course_of, message_of
from games.lms.queries.work import Work
from games.lms.views.forms import NewHomeworkForm, SetWorkForm
from games.lms.views.framed import answer_page
from games.lms.views.launching import own_launch, refusing_on_a_page, where_it_led
from games.shared.explaining import carried_out


@require_http_methods(["GET", "POST"])
@refusing_on_a_page
def choose(request: HttpRequest) -> HttpResponse:
    launch = own_launch(request)
    is_theirs = launch.player_id is not None and launch.player_id == request.user.pk
    if is_theirs and launch.step == Step.CHOSEN and not launch.frame_hash:
        return answer_page(request, launch)
    if not is_theirs or launch.step != Step.CHOOSING:
        return where_it_led(request, launch)
    message = message_of(launch)
    if (course := course_of(launch.platform, message)) is None:
        raise Refusal(STALE)
    school_class, player = own_class(request, course.school_class_id), teacher(request)
    kinds: dict[str, tuple[Callable[..., Form], Callable[..., Work]]] = {
        "homework": (
            partial(NewHomeworkForm, player, school_class),
            partial(homework_from, player, school_class),
        ),
        "arena": (
            partial(ArenaForm, player.pk),
            lambda **fields: Work(arena=open_arena(school_class, **fields)),
        ),
        "existing": (partial(SetWorkForm, school_class), lambda work: work),
    }
    context: dict[str, Any] = {"school_class": school_class, "is_mending": not message.linking}
    for kind, (form_class, make) in kinds.items():
        data = request.POST if request.POST.get("kind") == kind else None
        form = context[kind] = form_class(data, auto_id=f"{kind}-%s", initial={"deadline": usual_deadline()})
        if carried_out(form, partial(choose_work, launch, course, tool_at(request).launch_url, make)):
            if message.linking and launch.frame_hash:
                messages.success(
                    request, _("Now go back to your course’s tab, and save the assignment there.")
                )
            return redirect(request.get_full_path())
    return render(request, "lms/choose.html", context)
