"""What the site stores about a pupil. Its figures are those that the code runs by."""

from datetime import timedelta
from math import ceil

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.accounts.queries import site_settings
from games.classroom.queries.deletion_dates import LEAST_NOTICE
from games.people.actions.clearing import CLEARING_INTERVAL, GUEST_LIFETIME, RECEIPT_LIFETIME


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    briefly = max(RECEIPT_LIFETIME, settings.AXES_COOLOFF_TIME) + CLEARING_INTERVAL
    context = {
        "contact": site_settings().privacy_contact,
        "cookie_days": timedelta(seconds=settings.SESSION_COOKIE_AGE).days,
        "guest_days": GUEST_LIFETIME.days,
        "notice_days": LEAST_NOTICE.days,
        "brief_hours": ceil(briefly / timedelta(hours=1)),
    }
    return render(request, "people/privacy.html", context)
