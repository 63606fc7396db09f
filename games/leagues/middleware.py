from collections.abc import Callable

from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from games.leagues.actions.closing import close_ended_weeks

_CHANGE_PEOPLE = (
    "games.accounts.",
    "games.classroom.views.classes.",
    "games.people.",
    "django.contrib.admin.",
)


class CloseWeeksFirst(MiddlewareMixin):
    """If the job is late, a week must still be fixed before anyone in it is merged, renamed or deleted."""

    def process_view(self, request: HttpRequest, view: Callable[..., object], *_: object) -> None:
        if request.method == "POST" and view.__module__.startswith(_CHANGE_PEOPLE):
            close_ended_weeks()
