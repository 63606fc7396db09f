"""Shannon's second experiment: single letters, after more or less text."""

from collections.abc import Sequence
from random import Random
from typing import ClassVar

from corpora.errors import Refusal
from corpora.marks import for_scripts, translatable
from games.models import Attempt, Round
from games.rooms.formats.format import Wording
from games.rooms.formats.scripted import PUBLIC_TEXT, Scripted
from games.rooms.queries.trials import trial_sources
from games.rules.letters import Letters
from games.rules.trials import trial_scripts


class ShannonsCurve(Scripted):
    key = "curve"
    name = for_scripts("Shannon’s curve")
    summary = translatable(
        "Each guesses single letters at random places, after more or less text. The class’s curve falls as"
        " the text grows. Nobody is ranked."
    )
    seconds_a_symbol = 16
    fixed: ClassVar = {"mode": Letters.key, **PUBLIC_TEXT}
    unit = "trial"
    source = translatable("random places in public texts")
    plays_passage = False
    debrief_template = "rooms/debriefs/curve.html"
    unranked = Wording(
        title=name,
        task=for_scripts(
            "Each of you has different places in different books. Does more text make the next letter easier?"
        ),
        over=for_scripts("Your trials are in the class’s curve."),
        question=translatable("Why does the curve fall? Where does each machine’s stop falling, and why?"),
    )

    def write_scripts(self, round_: Round, attempts: Sequence[Attempt]) -> None:
        sources = trial_sources(len(attempts) * round_.length)
        if attempts and not sources:
            raise Refusal("This site has no public English passages to draw trials from.")
        for attempt, script in zip(attempts, trial_scripts(sources, round_.length, Random()), strict=False):
            attempt.script = script
