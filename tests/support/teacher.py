"""A teacher with a class, preparing through the site's own forms."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from games.accounts.models import Player
from games.models import Plan, Room
from tests.support.world import Visitor

ROUND = {"format": "race", "mode": "letters", "difficulty": 1, "length": 30}


def in_days(days):
    return (timezone.localtime() + timedelta(days=days)).strftime("%Y-%m-%dT%H:%M")


def submit(visitor, url_name, *arguments, **form):
    return visitor.http.post(reverse(url_name, args=arguments), form, follow=True)


def planned_passages(plan):
    return list(plan.stages.values_list("passage", flat=True))


class Teacher(Visitor):
    def __init__(self, name, password=None):
        super().__init__()
        self.player = Player.objects.create_user(
            name, password, is_teacher=True, registered_at=timezone.now()
        )
        self.school_class = self.player.classes.create(name="Year 9")
        self.http.force_login(self.player, "django.contrib.auth.backends.ModelBackend")

    def prepare(self, plan="taster", with_class=True):
        page = submit(self, "new-plan", plan=plan, school_class=self.school_class.pk if with_class else "")
        assert "Start the lesson" in page.text, page.text
        return Plan.objects.latest("pk")

    def set_homework(self, plan, **form):
        submit(self, "set-homework", plan.pk, **{"deadline": in_days(7)} | form)
        return Room.objects.filter(kind="homework").latest("pk")
