"""Taking a challenge."""

from django.db import transaction

from games.accounts.models import Player
from games.models import Answer, Attempt, Exposure
from games.play.actions.exposure import note_seen
from games.play.actions.starting import begin, create_round
from games.play.queries.challenges import Way, approach_to
from games.play.queries.rounds import mode_of
from games.shared.locks import lock_all, locked


@transaction.atomic
def take_challenge(player: Player, challenge: Attempt) -> Attempt:
    """Gives the attempt to go to. Safe to repeat."""
    passage_id = challenge.round.passage_id
    lock_all(Attempt.objects.filter(player=player, round__passage=passage_id, closed_at=None))
    locked(Player, player.pk)
    way, attempt = approach_to(challenge, player.pk)
    if attempt and way is Way.IN_PLACE_OF:
        # They have seen only its opening, so the challenge is still their first sight of the passage.
        attempt.round.delete()
        Exposure.objects.filter(player=player, passage=passage_id).delete()
        attempt = None
    if way is Way.REPLAY:
        note_seen(player.pk, [passage_id])
    if attempt is None:
        attempt = _start_against(challenge, player, as_daily=way is Way.DAILY)
    if way is Way.CARRY_ON:
        Attempt.objects.filter(pk=attempt.pk).update(challenger=challenge, rung="")
    Answer.objects.filter(challenge=challenge, attempt__player=player, is_put_off=True).delete()
    Answer.objects.get_or_create(challenge=challenge, attempt=attempt, is_put_off=way is Way.FINISH_FIRST)
    return attempt


def _start_against(challenge: Attempt, player: Player, as_daily: bool) -> Attempt:
    like = challenge.round
    round_ = create_round(
        like.passage, mode_of(like), like.length, guess_cap=like.guess_cap, rules_version=like.rules_version
    )
    attempt = Attempt(round=round_, player=player, challenger=challenge, chose_corpus=challenge.chose_corpus)
    attempt.daily = challenge.daily if as_daily else None
    begin(round_, [attempt])
    return attempt
