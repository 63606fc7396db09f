"""Finding the pars that no longer agree with what they were counted from."""

from django.db.models import Count, Exists, OuterRef, Q

from corpora.models import MachinePlay
from games.models import Par
from games.rules.registry import MODES


def miscounted_par_ids() -> set[int]:
    unheld = Q(attempts__held=False)
    counts = Par.objects.values_list("pk", "players", "ranked_rounds").annotate(
        setters=Count("attempts", unheld & Q(attempts__sets_par=True)),
        rated=Count("attempts", unheld & Q(attempts__ranked=True)),
    )
    miscounted = {
        pk for pk, players, ranked, setters, rated in counts if (players, ranked) != (setters, rated)
    }
    for mode in MODES.values():
        for machine in mode.machines:
            has_played = Exists(MachinePlay.objects.filter(passage=OuterRef("passage"), machine=machine))
            late = Par.objects.filter(has_played, mode=mode.key, ranked_rounds__gt=0)
            miscounted.update(late.exclude(machine_bits__has_key=machine).values_list("pk", flat=True))
    return miscounted
