"""Deleting pupils, classes and players, with whatever exists only for them."""

from collections.abc import Collection, Sequence

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, TextField, Value
from django.db.models.functions import Cast, Concat
from django.utils.translation import gettext as _

from corpora.actions import delete_private_corpora
from games.accounts.models import Player, Pupil, SchoolClass
from games.accounts.names import MAX_NAME_LENGTH
from games.classroom.actions.classes import card_only_players, leave_class, lock_rooms_of
from games.classroom.actions.co_teachers import stop_teaching
from games.classroom.queries.classes import places_with_merged
from games.models import (
    Attempt,
    ExitAnswer,
    Guess,
    MemberWeek,
    Room,
    Round,
    Seat,
    Sentence,
    Vote,
    delete_arenas,
    rename_in_leagues,
)
from games.play.actions.pars import ask_for_recount
from games.rooms.actions.announce import announce_change
from games.sentences.actions import remove_sentences
from games.shared.locks import lock_all, locked


@transaction.atomic
def erase_pupils(school_class: SchoolClass, pupil_ids: Collection[int]) -> None:
    """For good. A nameless score stays in each finished round, where the others' places depend on it."""
    locked(SchoolClass, school_class.pk)
    places = places_with_merged(school_class.pk, pupil_ids)
    room_ids = lock_rooms_of(places)
    made_for_them = _made_for(places)
    seats = Seat.objects.filter(pupil__in=places)
    attempts = Attempt.objects.filter(seat__in=seats)
    lock_all(attempts)
    Guess.objects.filter(attempt__in=attempts).delete()
    Vote.objects.filter(seat__in=seats).delete()
    ExitAnswer.objects.filter(seat__in=seats).delete()
    attempts.exclude(pk__in=attempts.placed().values("pk")).delete()
    # At position 0 an attempt is in no debrief or lab pack, which would replay its guesses.
    attempts.update(player=None, position=0, text_withheld=False)
    seats.exclude(attempts=None).update(
        pupil=None,
        player=None,
        move_code=None,
        former_players=[],
        name=_("Erased pupil")[:MAX_NAME_LENGTH],
        name_key=Concat(Value("erased "), Cast("pk", TextField())),
    )
    MemberWeek.objects.filter(pupil__in=places).update(nickname="", player=None)
    places.delete()
    _delete_players(made_for_them)
    for room_id in room_ids:
        announce_change(room_id)


@transaction.atomic
def delete_class(school_class: SchoolClass) -> None:
    """Its plans, rooms and guesses go too, and the players who were made for its cards or its course."""
    lock_all(Room.objects.filter(plan__school_class=school_class))
    places = Pupil.with_removed.filter(school_class=school_class)
    made_for_them = _made_for(places)
    delete_arenas(school_class.arenas.all())
    school_class.delete()
    _delete_players(made_for_them)


@transaction.atomic
def delete_with_classes(player: Player) -> None:
    """But for those that a colleague teaches too."""
    for school_class in player.taught_classes.order_by("pk"):
        if len(school_class.teacher_ids) > 1:
            stop_teaching(school_class.pk, player.pk)
        else:
            delete_class(school_class)
    # Before the player, whose rooms would otherwise pass to a pupil only to be deleted.
    player.plans.all().delete()
    delete_private_corpora(player.pk)
    delete_player(player.pk)


@transaction.atomic
def delete_player(player_id: int) -> None:
    room_ids = lock_for_leaving(player_id)
    # The player cannot see a place that they were removed from, but old reports still count it.
    for place in Pupil.with_removed.filter(player=player_id).exclude(removed_at=None):
        leave_class(place)
    # A seat moved to this player's device still holds another pupil's results.
    borrowed = Seat.objects.filter(pupil__isnull=False).exclude(pupil__player=player_id)
    Attempt.objects.filter(player=player_id, seat__in=borrowed).update(player=None)
    borrowed.filter(player=player_id).update(player=None)
    # An empty seat would keep the name.
    Seat.objects.filter(player=player_id).delete()
    Seat.objects.filter(player=None, attempts__player=player_id).delete()
    for room in Room.objects.filter(host=player_id):
        if heir := room.seats.exclude(player=None).order_by("pk").first():
            Room.objects.filter(pk=room.pk).update(host=heir.player_id)
        elif not Attempt.objects.filter(round__room=room).exists():
            room.delete()
    _delete_with_solo_rounds([player_id])
    # The admin's log names the players whom the operator has changed.
    LogEntry.objects.filter(content_type__model="player", object_id=str(player_id)).delete()
    for room_id in room_ids:
        announce_change(room_id)


def lock_for_leaving(leaver_id: int, *other_ids: int) -> list[int]:
    """Gives the leaver's rooms."""
    player_ids = (leaver_id, *other_ids)
    seats = Seat.objects.filter(Q(player=leaver_id) | Q(pupil__player=leaver_id))
    room_ids = lock_all(Room.objects.filter(Q(host=leaver_id) | Q(pk__in=seats.values("room"))))
    lock_all(Attempt.objects.filter(player__in=player_ids, closed_at=None))
    lock_all(Player.objects.filter(pk__in=player_ids))
    return room_ids


def _made_for(places: QuerySet[Pupil]) -> list[int]:
    """The guests whom a card or a course's launch made, and who are in no other class."""
    elsewhere = Pupil.with_removed.exclude(pk__in=places.values("pk")).filter(player=OuterRef("pk"))
    launched = Player.objects.filter(
        ~Exists(elsewhere), pk__in=places.values("player"), registered_at=None, lms_identities__isnull=False
    )
    return [*card_only_players(places).values_list("pk", flat=True), *launched.values_list("pk", flat=True)]


def _delete_players(player_ids: Sequence[int]) -> None:
    """All at once, but for those whom a room outside the class must be told about."""
    players = Player.objects.filter(pk__in=player_ids)
    in_rooms = players.filter(
        Q(seats__isnull=False) | Q(attempts__seat__isnull=False) | Q(hosted_rooms__isnull=False)
    )
    for player_id in set(in_rooms.values_list("pk", flat=True)):
        delete_player(player_id)
    _delete_with_solo_rounds(player_ids)


def _delete_with_solo_rounds(player_ids: Sequence[int]) -> None:
    rename_in_leagues(player_ids, "")
    remove_sentences(Sentence.objects.filter(author__in=player_ids))
    ask_for_recount(Attempt.objects.filter(player__in=player_ids).values_list("game_par", flat=True))
    round_ids = list(Attempt.objects.filter(player__in=player_ids).values_list("round", flat=True))
    Player.objects.filter(pk__in=player_ids).delete()
    Round.objects.filter(pk__in=round_ids, room=None, attempts=None).delete()
