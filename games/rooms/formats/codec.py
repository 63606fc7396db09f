"""Be the codec, in two steps: each half of the room squeezes a text, then restores the other's."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar

from corpora.actions import note_played
from corpora.errors import Refusal
from corpora.marks import for_scripts, translatable
from games.models import Attempt, Round
from games.play.actions.exposure import expose
from games.rooms.formats.format import Wording
from games.rooms.formats.scripted import PUBLIC_TEXT, Scripted
from games.rooms.queries.codec import first_step, reduced_messages, second_passage
from games.rules.bettys_seat import BettysSeat
from games.rules.reduced_text import Message, dashes, reducing_script, restoring_script
from games.scoring.teams import HALF_NAMES


class _InHalves(Scripted):
    def team_name(self, team: int | None, half: int | None) -> str | None:
        return None if half is None else HALF_NAMES[half]


class Restore(_InHalves):
    key = "restore"
    name = for_scripts("Be the codec: restore")
    summary = translatable("Each half fills in the other’s dashes.")
    seconds_a_symbol = 4
    source = translatable("two reduced texts")
    debrief_template = "rooms/debriefs/restore.html"
    unranked = Wording(
        title=name,
        task=for_scripts(
            "You have the other half’s message. Fill in each dash with what they must have guessed."
        ),
        over=for_scripts("How much came back?"),
        question=translatable("Why were some dashes lost? Who could have restored them all?"),
    )

    def write_scripts(self, round_: Round, attempts: Sequence[Attempt]) -> None:
        reducing = first_step(round_)
        if not round_.messages:
            round_.messages = reduced_messages(reducing)
            round_.length = max(1, *(len(dashes(message)) for message in round_.messages))
            round_.save(update_fields=["messages", "length"])
        halves = _join_halves(round_, attempts, dict(reducing.attempts.values_list("seat", "half")))
        for attempt, half in zip(attempts, halves, strict=True):
            attempt.script = restoring_script(round_.messages[1 - half])


class Codec(_InHalves):
    key = "codec"
    name = translatable("Be the codec")
    summary = translatable(
        "Half the class squeezes this passage, and half another drawn at the start. Then they swap, and"
        " restore each other’s. Nobody is ranked."
    )
    fixed: ClassVar = {"mode": BettysSeat.key, **PUBLIC_TEXT}
    source = translatable("two public passages")
    next_step = Restore()
    debrief_template = "rooms/debriefs/codec.html"
    unranked = Wording(
        title=for_scripts("Be the codec: squeeze"),
        task=for_scripts(
            "Each half has its own secret text. Every letter that your half guesses becomes a dash, and need"
            " not be sent."
        ),
        over=for_scripts("Your half’s message is ready to send."),
        question=translatable("Can the other half get the whole text back from this?"),
        next_step=for_scripts("Swap and restore"),
    )

    def write_scripts(self, round_: Round, attempts: Sequence[Attempt]) -> None:
        if not round_.messages:
            other = second_passage(round_)
            if other is None:
                raise Refusal("This round needs a second public English passage, and the site has none.")
            note_played(other)
            texts = [(each, each.text[: round_.length]) for each in (round_.passage, other)]
            round_.messages = [
                Message(
                    passage_id=each.pk,
                    lead_in=each.lead_in,
                    text=text,
                    reduced=text,
                    model_written=each.is_model_written,
                )
                for each, text in texts
            ]
            round_.save(update_fields=["messages"])
        for attempt, half in zip(attempts, _join_halves(round_, attempts, {}), strict=True):
            attempt.script = reducing_script(round_.messages[half])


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
