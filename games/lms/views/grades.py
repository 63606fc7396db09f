from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from corpora.job_queue import defer_unless_waiting
from games.classroom.views.access import own_class
from games.lms.actions.grading import try_again
from games.lms.queries.grades import columns_of
from games.models import LmsCourse


@require_http_methods(["GET", "HEAD", "POST"])
def of_class(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = own_class(request, class_id)
    if (course := LmsCourse.objects.filter(school_class=school_class).first()) is None:
        return redirect(school_class)
    if request.method == "POST":
        try_again(school_class)
        defer_unless_waiting("games.lms.jobs.send_grades")
        messages.info(request, _("Sending. Reload this page to see how it went."))
        return redirect("lms-grades", class_id)
    context = {"school_class": school_class, "course": course, "columns": columns_of(course)}
    return render(request, "lms/grades.html", context)
