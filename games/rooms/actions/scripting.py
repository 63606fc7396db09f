"""Dealing the formats in which players get different questions: Shannon's curve, and the codec."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from django.db import transaction
from django.utils import timezone

from corpora.actions import note_played
from corpora.errors import Refusal
from games.accounts.models import Player
from games.models import Attempt, Format, Round, Seat
from games.play.actions.exposure import expose
from games.play.actions.starting import create_round
from games.rooms.queries.codec import first_step, reduced_messages, second_passage
from games.rooms.queries.curve import open_trials, trial_passages, trial_sources
from games.rules.reduced_text import Message, dashes, reducing_script, restoring_script
from games.rules.registry import DEFAULT_MODE
from games.rules.trials import trial_scripts
from games.shared.locks import locked

TRIALS_A_SITTING = 20


def deal_scripts(round_: Round, attempts: Sequence[Attempt]) -> None:
    """Write each attempt's script, and save it. None is a first sight, so none moves par or an estimate."""
    _WRITERS[round_.format](round_, attempts)
    for attempt in attempts:
        attempt.first_sight, attempt.day = False, timezone.localdate()
    Attempt.objects.bulk_create(attempts)


def deal_scripts_to(round_: Round, seats: Sequence[Seat]) -> None:
    deal_scripts(round_, [Attempt(round=round_, player_id=seat.player_id, seat=seat) for seat in seats])


@transaction.atomic
def start_or_resume_trials(player: Player) -> Attempt:
    locked(Player, player.pk)
    if attempt := open_trials(player.pk):
        return attempt
    round_ = create_round(trial_passages().first(), DEFAULT_MODE, TRIALS_A_SITTING, format=Format.CURVE)
    attempt = Attempt(round=round_, player=player)
    deal_scripts(round_, [attempt])
    return attempt


def _write_trials(round_: Round, attempts: Sequence[Attempt]) -> None:
    sources = trial_sources(len(attempts) * round_.length)
    if attempts and not sources:
        raise Refusal("This site has no public English passages to draw trials from.")
    for attempt, script in zip(attempts, trial_scripts(sources, round_.length, Random()), strict=False):
        attempt.script = script


def _write_reducing(round_: Round, attempts: Sequence[Attempt]) -> None:
    if not round_.messages:
        other = second_passage(round_)
        if other is None:
            raise Refusal("This round needs a second public English passage, and the site has none.")
        note_played(other)
        texts = [(each, each.text[: round_.length]) for each in (round_.passage, other)]
        round_.messages = [
            Message(passage_id=each.pk, lead_in=each.lead_in, text=text, reduced=text) for each, text in texts
        ]
        round_.save(update_fields=["messages"])
    for attempt, half in zip(attempts, _join_halves(round_, attempts, {}), strict=True):
        attempt.script = reducing_script(round_.messages[half])


def _write_restoring(round_: Round, attempts: Sequence[Attempt]) -> None:
    reducing = first_step(round_)
    if not round_.messages:
        round_.messages = reduced_messages(reducing)
        round_.length = max(1, *(len(dashes(message)) for message in round_.messages))
        round_.save(update_fields=["messages", "length"])
    halves = _join_halves(round_, attempts, dict(reducing.attempts.values_list("seat", "half")))
    for attempt, half in zip(attempts, halves, strict=True):
        attempt.script = restoring_script(round_.messages[1 - half])


def _join_halves(round_: Round, attempts: Sequence[Attempt], kept: dict[int | None, int | None]) -> list[int]:
    """A seat keeps its half, and a newcomer joins the smaller. By the end all will have seen both texts."""
    sizes, halves = Counter(round_.attempts.values_list("half", flat=True)), []
    for attempt in attempts:
        half = kept.get(attempt.seat_id)
        attempt.half = half = int(sizes[1] < sizes[0]) if half is None else half
        sizes[half] += 1
        halves.append(half)
    expose([each.player_id for each in attempts], [message["passage_id"] for message in round_.messages])
    return halves


_WRITERS: dict[str, Callable[[Round, Sequence[Attempt]], None]] = {
    Format.CURVE: _write_trials,
    Format.CODEC: _write_reducing,
    Format.RESTORE: _write_restoring,
}
