"""Playing against an entry by hand, once the deadline has passed."""

from django.db import transaction
from django.utils import timezone

from corpora.errors import Refusal
from games.accounts.models import Player
from games.arena.queries.passages import run_passages
from games.models import DEFAULT_ROUND_LENGTH, Arena, Attempt, Run
from games.play.actions.starting import begin, create_round
from games.play.queries.attempts import own_attempts
from games.rules.registry import DEFAULT_MODE
from games.shared.locks import locked


@transaction.atomic
def start_or_resume_against(player: Player, run: Run) -> Attempt:
    """Unranked, on the final passage that the player has played least."""
    locked(Player, player.pk)
    arena, own = locked(Arena, run.entry.arena_id), own_attempts(player.pk)
    if not arena.is_over:
        raise Refusal("You can play against a program once the deadline has passed.")
    if unfinished := own.filter(program=run, closed_at=None).first():
        return unfinished
    passages = [each for each in run_passages(arena.pk, is_final=True) if not each.hidden]
    if not passages:
        raise Refusal("This arena’s passages have been withdrawn, so no new round can start on them.")
    played = list(own.filter(round__passage__in=passages).values_list("round__passage", flat=True))
    passage = min(passages, key=lambda each: played.count(each.pk))
    if player.pk not in arena.school_class.teacher_ids:
        Arena.objects.filter(pk=arena.pk, shown_at=None).update(shown_at=timezone.now())
    round_ = create_round(passage, DEFAULT_MODE, DEFAULT_ROUND_LENGTH)
    attempt = Attempt(round=round_, player=player, program=run, chose_corpus=True)
    begin(round_, [attempt])
    return attempt
