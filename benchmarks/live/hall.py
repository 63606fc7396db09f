"""A lesson to fill with simulated players, set up and run as its host would."""

from games.accounts.actions import create_guest
from games.accounts.models import SchoolClass
from games.classroom.actions.lessons import open_lesson, start_stage
from games.classroom.actions.plans import create_plan
from games.models import Guess, PlannedRound
from games.rooms.actions.rooms import close_room_round
from games.rooms.queries.rooms import current_round


class Hall:
    def __init__(self, *rounds: dict) -> None:
        self.teacher = create_guest()
        school_class = SchoolClass.objects.create(teacher=self.teacher, name="Simulated hall")
        plan = create_plan(
            self.teacher, school_class, "Load", [PlannedRound(mode="letters", **each) for each in rounds]
        )
        self.room = open_lesson(plan, rehearsal=False)
        self._stages = iter(plan.stages.all())

    def next_round(self) -> tuple[int, str]:
        """Its number and its text."""
        if last := current_round(self.room.pk):
            close_room_round(self.room.pk, last.number)
        start_stage(self.room, next(self._stages))
        round_ = current_round(self.room.pk)
        return round_.number, round_.passage.text[: round_.length]

    def host_cookies(self) -> dict[str, str]:
        from django.test import Client

        browser = Client()
        browser.force_login(self.teacher, "django.contrib.auth.backends.ModelBackend")
        return {name: morsel.value for name, morsel in browser.cookies.items()}

    def guesses_stored(self) -> int:
        return Guess.objects.filter(attempt__round__room=self.room, attempt__seat__is_crowd=False).count()
