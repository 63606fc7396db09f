from datetime import timedelta

from django.db.models import F

from games.classroom.actions.lessons import open_lesson
from games.models import Room, Seat
from games.rooms.actions.advancing import Look, advance, attend_rooms
from tests.support.teacher import Teacher
from tests.support.world import Visitor, make_passage


def let_pass(room, seconds):
    """Put the room's clock on, as if that long had been played."""
    Room.objects.filter(pk=room.pk).update(stopped_for=F("stopped_for") - timedelta(seconds=seconds))


class Onlooker:
    """Looks at a room as one process's feed does."""

    def __init__(self, room):
        self.room, self.last = room, None

    def look(self, sightings):
        (attended,) = attend_rooms([Look(self.room.pk, sightings, self.last)])
        self.last = attended.reading
        return advance(self.last.view) if attended.may_advance else self.last.view


class Lesson:
    def __init__(self, rehearsal=False):
        self.teacher = teacher = Teacher("Ms Teacher")
        self.plan = teacher.school_class.plans.create(teacher=teacher.player, title="Entropy")
        self.room = open_lesson(self.plan, rehearsal)

    def command(self, verb, **form):
        return self.teacher.http.post(f"/console/{self.room.pk}/{verb}/", form)

    def start(self, *pupils, **stage):
        stage = {"number": 1, "mode": "letters", "length": 12, "passage": make_passage("open")} | stage
        assert self.command("start", stage=self.plan.stages.create(**stage).pk).status_code == 204
        for pupil in pupils:
            pupil.sit_down(self.room)

    def admit(self):
        pupil = Visitor()
        pupil.join(self.room, "")
        pupil.seat = Seat.objects.get(room=self.room, player=pupil.player_id).pk
        return pupil

    def code_for(self, pupil):
        """The address that moves the pupil's seat."""
        self.command("move", seat=pupil.seat)
        return f"/seat/{Seat.objects.get(pk=pupil.seat).move_code}/"

    def vote(self, pupil, position, value):
        return pupil.ask(
            {"type": "vote", "room": self.room.code, "round": 1, "position": position, "value": value}
        )

    @property
    def console(self):
        return self.teacher.ask({"type": "host", "lesson": self.room.pk})

    @property
    def projector(self):
        return Visitor().ask({"type": "project"}, f"/live/?screen={self.room.screen_key}")
