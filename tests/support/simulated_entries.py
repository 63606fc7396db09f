"""An arena with simulated students. Run as a module, it opens one on a site and prints their tokens."""

import sys
from datetime import timedelta

from guessgame.database.starting import django_ready


def tokens_for_a_new_arena(students):
    from django.utils import timezone

    from games.accounts.actions import create_guest
    from games.accounts.models import SchoolClass
    from games.arena.actions.arenas import open_arena
    from games.arena.actions.entries import new_entry_token

    school_class = SchoolClass.objects.create(teacher=create_guest(), name="Simulated students")
    arena = open_arena(school_class, "Coursework", timezone.now() + timedelta(days=1))
    return [
        new_entry_token(arena, school_class.pupils.create(player=create_guest())) for _ in range(students)
    ]


if __name__ == "__main__":
    with django_ready():
        print(*tokens_for_a_new_arena(int(sys.argv[1])))
