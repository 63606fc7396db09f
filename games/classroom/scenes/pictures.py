"""Each scene's figures, from the latest play that has enough in it to make the scene's point."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import wraps
from itertools import pairwise
from math import log2
from statistics import fmean
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from corpora.machines.babble import babble
from corpora.machines.registry import LETTER_NGRAMS, MACHINES, PAR_MACHINES
from corpora.starter.ngrams import starter_ngram
from corpora.text.languages import ENGLISH, SPACE
from games.classroom.scenes.evidence import Evidence, Letter, evidence_in
from games.models import Room
from games.rooms.queries.debrief import debrief_of, is_fit
from games.rules.letters import Letters
from games.scoring import shannon
from games.shared.wording import worded

Picture = dict[str, Any]

_FEWEST_LETTERS = 10
_MOST_TILES = 40
_CONTEXT_SYMBOLS = 15
_COUNTED_SYMBOLS = 130
_BARS = 5
_PROMPT_WORDS = 3
_WORDS_WRITTEN = 8
_STEPS_SHOWN = 4


class Bar(NamedTuple):
    name: str
    value: float
    percent: int  # Of the room that it has.
    is_marked: bool = False

    @property
    def whole(self) -> int:
        return round(self.value)


def _bars(values: dict[str, float], marked: str = "", full: float | None = None) -> list[Bar]:
    full = full or max(values.values())
    return [Bar(name, value, round(100 * value / full), name == marked) for name, value in values.items()]


def _from_play(draw: Callable[[Evidence], Picture | None]) -> Callable[[Room], Picture]:
    """`draw` gives None to pass over a round."""

    @wraps(draw)
    def picture(room: Room) -> Picture:
        enough = (each for each in evidence_in(room) if len(each.letters) >= _FEWEST_LETTERS)
        return next({"evidence": each, **drawn} for each in enough if (drawn := draw(each)))

    return picture


def _opening_words(evidence: Evidence) -> list[Sequence[Letter]]:
    """Each with the space after it, so that lines break between words."""
    text = evidence.text[:_MOST_TILES]
    ends = [at + 1 for at, symbol in enumerate(text) if symbol == SPACE]
    if len(evidence.text) <= _MOST_TILES or not ends:
        ends.append(len(text))
    return [evidence.letters[start:stop] for start, stop in pairwise([0, *ends]) if start < stop]


def _last_words(text: str, symbols: int) -> str:
    """Cut between words, since the end of a harmless word can be a rude one."""
    return text if len(text) <= symbols else text[text.rfind(SPACE, 0, len(text) - symbols) + 1 :]


@_from_play
def guess_numbers(evidence: Evidence) -> Picture | None:
    if evidence.puzzle.game.mode.key != Letters.key:
        return None
    return {
        "words": _opening_words(evidence),
        "right": shannon.SINGLE_GUESS_RIGHT,
        "asked": shannon.SINGLE_GUESS_SYMBOLS,
    }


@_from_play
def easy_and_hard(evidence: Evidence) -> Picture | None:
    begun = [evidence.text[: at + 1].rpartition(SPACE)[2] for at in range(len(evidence.letters))]
    # The start of a harmless word can be a rude one too.
    places = [at for at, word in enumerate(begun) if word and is_fit(word, evidence.puzzle.game.language)]
    shares = [letter.at_once / letter.guessers for letter in evidence.letters]
    ranked = sorted(places, key=lambda at: (evidence.letters[at].bits, -shares[at], -len(begun[at])))
    easy, hard = ranked[0], ranked[-1]
    if shares[easy] <= shares[hard] or shares[easy] < 0.5:
        return None
    full = max(evidence.letters[hard].bits, log2(evidence.puzzle.game.language.alphabet_size))
    cards = [
        {
            "before": _last_words(f"{evidence.lead_in} {evidence.text[:at]}", _CONTEXT_SYMBOLS),
            "letter": evidence.letters[at],
            "percent": round(100 * evidence.letters[at].bits / full),
        }
        for at in (easy, hard)
    ]
    return {"cards": cards}


@_from_play
def by_place_in_word(evidence: Evidence) -> Picture | None:
    game, placed = evidence.puzzle.game, defaultdict(list)
    for place, letter in zip(game.mode.places(game.questions), evidence.letters, strict=False):
        if letter.answer != SPACE:
            placed[place].append(letter)
    shares = {
        place: 100 * sum(each.at_once for each in letters) / sum(each.guessers for each in letters)
        for place, letters in placed.items()
    }
    if len(shares) < 3 or not any(shares.values()):
        return None
    first, *others = shares
    return {
        "bars": _bars(shares, first, full=100),
        "was_hardest": all(shares[first] < shares[other] for other in others),
    }


@_from_play
def what_follows(evidence: Evidence) -> Picture | None:
    text = _last_words(f"{evidence.lead_in} {evidence.text}".strip(), _COUNTED_SYMBOLS)
    followers: dict[str, Counter[str]] = defaultdict(Counter)
    for symbol, following in pairwise(text):
        if symbol != SPACE:
            followers[symbol][following] += 1

    def lead(symbol: str) -> int:
        (favourite, most), *rest = followers[symbol].most_common(2)
        return most - rest[0][1] if rest and favourite != SPACE else 0

    seen = max(followers, key=lead)
    if not lead(seen):
        return None
    counts = dict[str, float](followers[seen].most_common(_BARS))
    guess = next(iter(counts))
    return {
        "seen": seen,
        "guess": guess,
        "symbols": [(symbol, before == seen) for before, symbol in pairwise(SPACE + text)],
        "bars": _bars(counts, guess),
    }


@_from_play
def squeezed(evidence: Evidence) -> Picture | None:
    words = _opening_words(evidence)
    letters = [letter for word in words for letter in word]
    plain = len(letters) * log2(evidence.puzzle.game.language.alphabet_size)
    guessed = sum(letter.bits for letter in letters)
    dashes = sum(letter.middle_turn.is_hit for letter in letters)
    if guessed >= plain or not dashes:
        return None
    with_guessing = _("With guessing")
    bars = _bars({_("With no guessing"): plain, with_guessing: guessed}, with_guessing)
    return {"words": words, "dashes": dashes, "letters": len(letters), "bars": bars}


@_from_play
def writing(evidence: Evidence) -> Picture | None:
    words = evidence.text.split(SPACE)[:-1][:_PROMPT_WORDS]
    if evidence.puzzle.game.language is not ENGLISH or not words:
        return None
    machine, prompt = LETTER_NGRAMS[PAR_MACHINES[0].key], SPACE.join(words)
    predictor = starter_ngram(machine.order)
    written = babble(predictor, _WORDS_WRITTEN, evidence.round.pk if evidence.round else 0, prompt)
    reading, steps = predictor.start(prompt), []
    for at, picked in enumerate(written[:_STEPS_SHOWN]):
        chances = dict(zip(ENGLISH.alphabet, (100 * reading.distribution()).tolist(), strict=True))
        shown = sorted(chances, key=lambda symbol: -chances[symbol])[:3]
        if picked not in shown:
            shown[-1] = picked
        bars = _bars({symbol: chances[symbol] for symbol in shown}, picked, full=100)
        if is_fit(written[: at + 1], ENGLISH):
            steps.append({"before": f"{words[-1]} {written[:at]}", "picked": picked, "bars": bars})
        reading.observe(picked)
    return {"writer": machine.name, "prompt": prompt, "written": written, "steps": steps}


@_from_play
def bounds(evidence: Evidence) -> Picture | None:
    game, turns = evidence.puzzle.game, [turn for letter in evidence.letters for turn in letter.turns]
    if game.mode.key != Letters.key:
        return None
    if debrief := evidence.round and debrief_of(evidence.round):
        estimate = debrief.play.estimate
    else:
        estimate = game.mode.estimate(game.tally(turns))
    if estimate is None:
        return None
    listed = min(_BARS, game.max_tries)
    found = Counter(turn.misses + 1 for turn in turns if turn.found and turn.misses < listed)
    counts = {f"q({guess})": found[guess] for guess in range(1, listed + 1)}
    counts[_("The rest")] = len(turns) - found.total()
    return {
        "bars": _bars({name: count / len(turns) for name, count in counts.items()}, "q(1)"),
        "estimate": estimate,
        "lower": shannon.LOWER_BITS,
        "upper": shannon.UPPER_BITS,
    }


@_from_play
def losses(evidence: Evidence) -> Picture | None:
    puzzle, reached = evidence.puzzle, len(evidence.letters)
    paid = {_("All equally likely"): log2(puzzle.game.language.alphabet_size)}
    for key, forecasts in puzzle.forecasts.items():
        paid[worded(MACHINES[key].name)] = fmean(each.surprisal_bits for each in forecasts[:reached])
    you = pgettext("the whole class", "You")
    if evidence.round:
        paid[you] = fmean(letter.bits for letter in evidence.letters)
    return {"bars": _bars(dict(sorted(paid.items(), key=lambda row: -row[1])), you), "letters": reached}
