"""Reading homework: what a pupil still has to do, and who has done it."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models import Count, Max, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.accounts.models import Pupil
from games.classroom.queries.classes import seats_of_child
from games.classroom.queries.plans import guessed_text
from games.classroom.round_rules import cap_in_words, size_in
from games.models import Attempt, Room, Round
from games.play.queries.rounds import points_of
from games.rules.mode import Mode
from games.rules.registry import MODES
from games.shared.wording import worded


@dataclass(frozen=True)
class Task:
    """One round, and one pupil's go at it if they have begun."""

    round: Round
    attempt: Attempt | None

    @property
    def mode(self) -> Mode:
        return MODES[self.round.mode]

    @property
    def is_done(self) -> bool:
        return self.attempt is not None and self.attempt.position >= self.round.length

    @property
    def can_be_played(self) -> bool:
        has_result = self.attempt is not None and self.attempt.closed_at is not None
        return not (has_result or is_overdue(self.round))

    @property
    def is_begun(self) -> bool:
        """Opening a round is not beginning it, here as in the reports."""
        return self.attempt is not None and self.attempt.guess_count > 0

    @property
    def awaits_more_time(self) -> bool:
        """Whether a later deadline would let them play on, as it does until they have been shown the text."""
        if self.is_done or not is_overdue(self.round):
            return False
        has_seen_text = self.attempt and self.attempt.closed_at and not self.attempt.text_withheld
        return not (self.is_begun and has_seen_text)

    @property
    def status(self) -> str:
        if self.attempt and self.is_done:
            if not self.attempt.closed_at:
                return pgettext("homework", "Done")
            points = points_of(self.attempt)
            done = ngettext("Done: {count} point", "Done: {count} points", points)
            return done.format(count=intcomma(points))
        if self.attempt and self.is_begun:
            return self._progress().format(done=self.attempt.position, count=self.round.length)
        if not self.can_be_played:
            return _("Not started")
        size, cap = size_in(self.mode.unit, self.round.length), self.round.guess_cap
        return f"{size} · {cap_in_words(cap)}" if cap else f"{size}. {worded(self.mode.summary)}"

    def _progress(self) -> str:
        count, is_in_words = self.round.length, self.mode.unit == "word"
        if self.can_be_played and is_in_words:
            return ngettext("{done} of {count} word", "{done} of {count} words", count)
        if self.can_be_played:
            return ngettext("{done} of {count} letter", "{done} of {count} letters", count)
        if is_in_words:
            return ngettext(
                "{done} of {count} word by the deadline", "{done} of {count} words by the deadline", count
            )
        return ngettext(
            "{done} of {count} letter by the deadline", "{done} of {count} letters by the deadline", count
        )


@dataclass(frozen=True)
class HomeworkProgress:
    tasks: list[Task]

    @property
    def done(self) -> int:
        return sum(task.is_done for task in self.tasks)

    @property
    def is_complete(self) -> bool:
        return self.done == len(self.tasks)

    @property
    def awaits_more_time(self) -> bool:
        return any(task.awaits_more_time for task in self.tasks)

    @property
    def next_task(self) -> Task | None:
        return next((task for task in self.tasks if task.can_be_played), None)


@dataclass(frozen=True)
class Homework:
    room: Room
    rounds: list[Round]

    @property
    def deadline(self) -> datetime | None:
        return self.rounds[0].deadline

    @property
    def is_overdue(self) -> bool:
        return is_overdue(self.rounds[0])


class SetPassage(NamedTuple):
    round: Round
    mode: Mode
    guessed: str
    can_be_swapped: bool


def is_overdue(round_: Round) -> bool:
    return round_.deadline is not None and round_.deadline < timezone.now()


def homework_rooms() -> QuerySet[Room]:
    return Room.objects.self_paced().select_related("plan__school_class")


def homework_in(room: Room) -> Homework:
    return Homework(room, list(room.rounds.order_by("number")))


def own_progress(homework: Homework, player_id: int) -> HomeworkProgress:
    """Of a pupil's two goes at a round, the one that got further counts."""
    attempts = Attempt.objects.filter(seat__in=seats_of_child(homework.room, player_id))
    attempts = attempts.select_related("round__passage__corpus")
    furthest = {each.round_id: each for each in attempts.order_by("position", "guess_count", "-started_at")}
    return HomeworkProgress([Task(round_, furthest.get(round_.pk)) for round_ in homework.rounds])


def is_expected(room: Room, player_id: int) -> bool:
    """Whether the player is in the class, or has already taken this homework up."""
    in_class = Pupil.objects.filter(player=player_id, school_class__plans__rooms=room)
    return in_class.exists() or room.seats.filter(player=player_id).exists()


def set_for_pupil(player_id: int, class_id: int | None) -> list[tuple[Homework, HomeworkProgress]]:
    """What is still open, soonest first; then what has closed since they joined, latest first."""
    places = Pupil.objects.filter(player=player_id)
    if class_id:
        places = places.filter(school_class=class_id)
    in_time = Q(pk__in=[])
    for place in places:
        joined_at = min(each.joined_at for each in place.with_merged())
        in_time |= Q(room__plan__school_class=place.school_class_id, deadline__gte=joined_at)
    rooms = homework_rooms().filter(pk__in=Round.objects.filter(in_time).values("room"))
    everything = [homework_in(room) for room in rooms.alias(due=Max("rounds__deadline")).order_by("due")]
    still_open = [homework for homework in everything if not homework.is_overdue]
    closed = [homework for homework in reversed(everything) if homework.is_overdue]
    return [(homework, own_progress(homework, player_id)) for homework in still_open + closed]


def set_passages(room: Room) -> list[SetPassage]:
    """For the teacher alone."""
    rounds = room.rounds.select_related("passage__corpus").annotate(begun=Count("attempts"))
    passages = []
    for round_ in rounds.order_by("number"):
        mode = MODES[round_.mode]
        guessed = guessed_text(round_.passage, mode, round_.length)
        passages.append(SetPassage(round_, mode, guessed, not round_.begun and round_.stage_id is not None))
    return passages
