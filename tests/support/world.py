"""Passages and visitors for tests that run inside the test process."""

import re
from html import unescape

import httpx
from asgiref.sync import async_to_sync
from django.test import Client
from django.utils import timezone

from corpora.models import Corpus, MachinePlay, Passage
from corpora.ngram_play import play_ngrams
from corpora.text.languages import ENGLISH
from games.models import Attempt, Guess, Room
from games.play.actions.closing import close_if_finished
from games.play.queries.attempts import state_of
from games.play.queries.rounds import _puzzle, _shared_puzzle, puzzle_of
from games.rules.game import total_bits
from tests.support.protocol_client import ProtocolClient

LEAD_IN = "The storm had blown itself out before dawn. Marta ran down to the harbour with her coat half on"
TEXT = (
    "and found that the tide had carried the little boat out past the rocks "
    "where the gulls were already wheeling over it"
)
TRAINING = (
    "when the wind dropped we went down to the shore and saw that the sea had thrown a great deal of wood "
    "over the wall so we carried what we could back to the house and made a fire of it in the evening"
)


def forget_puzzles():
    """They are cached by id, and an emptied database can use an id again."""
    _puzzle.cache_clear()
    _shared_puzzle.cache_clear()


def make_passage(pool="ranked", text=TEXT, **fields):
    corpus, _ = Corpus.objects.get_or_create(slug="tests", title="Tests", language="en", is_public=True)
    fields = {"lead_in": LEAD_IN, "difficulty": 1, "title": "The Boat", "author": "Anonymous"} | fields
    passage = Passage(corpus=corpus, pool=pool, text=text, printed_text=f"{text}.", **fields)
    plays = play_ngrams([passage], TRAINING, ENGLISH)
    passage.save()
    MachinePlay.objects.bulk_create(plays)
    return passage


def add_gpt2_play(passage):
    """The best n-grams' play under GPT-2's name, for tests of what follows from its being stored."""
    passage.machine_plays.create(
        machine="gpt2",
        symbol_forecasts=passage.machine_plays.get(machine="kneser-ney").symbol_forecasts,
        word_forecasts=passage.machine_plays.get(machine="jelinek").word_forecasts,
    )


def store_guesses_of(attempt_id, miss_every=2):
    """Play an untouched round of Letters to its end by storing all its guesses at once."""
    attempt = Attempt.objects.get(pk=attempt_id)
    puzzle = puzzle_of(attempt.round)
    moves = [
        (position, value)
        for position, (answer, *_) in enumerate(puzzle.game.questions)
        for value in ("zq"[answer == "z"] if miss_every and position % miss_every == 0 else "") + answer
    ]
    Guess.objects.bulk_create(
        Guess(attempt=attempt, seq=seq, position=position, kind="guess", value=value, made_at=timezone.now())
        for seq, (position, value) in enumerate(moves, start=1)
    )
    turns = state_of(attempt).turns
    totals = {"guess_count": len(moves), "position": len(turns), "symbols": len(turns)}
    Attempt.objects.filter(pk=attempt_id).update(cost_bits=total_bits(turns), **totals)
    return attempt


def store_play(attempt_id, miss_every=2):
    assert close_if_finished(store_guesses_of(attempt_id, miss_every).pk)
    return Attempt.objects.get(pk=attempt_id)


def play_quickly(visitor, miss_every=2):
    return store_play(visitor.play(), miss_every)


async def _exchange(request):
    from guessgame.asgi import application

    response = await httpx.ASGITransport(application).handle_async_request(request)
    await response.aread()
    return response


class Visitor(ProtocolClient):
    """One browser, speaking the protocol over HTTP."""

    def __init__(self):
        self.http = Client()
        self.heard = []

    @property
    def player_id(self):
        return int(self.http.session["_auth_user_id"])

    def post_live(self, path, message, **headers):
        """Through the ASGI application, since Django's pages know nothing of these addresses."""
        return self._live("POST", path, headers, json=message)

    def panel(self, attempt_id, query=""):
        return self._live("GET", f"/rounds/{attempt_id}/result/{query}", {})

    def _live(self, method, path, headers, **body):
        cookie = "; ".join(f"{name}={morsel.value}" for name, morsel in self.http.cookies.items())
        request = httpx.Request(
            method, f"http://testserver{path}", headers={"cookie": cookie, **headers}, **body
        )
        response = async_to_sync(_exchange)(request)
        self.http.cookies.load(response.headers.get("set-cookie", ""))
        return response

    def ask(self, message, path="/live/"):
        replies = self.post_live(path, message).json()
        self.heard += replies
        return replies[0]

    def page(self, path):
        """All that a reader can see there. A result's deeper parts are opened as they are without scripts."""
        page, deeper = self.http.get(path, follow=True).text, '<details class="deeper"'
        if link := re.search(r'class="unopened"\s+href="([^"#]+)', page):
            return page.partition(deeper)[0] + deeper + self.page(unescape(link[1])).partition(deeper)[2]
        return page

    def start(self, path, **form):
        self.resume(self.http.post(path, form).url.split("/")[2])
        return self.attempt

    def play(self, **form):
        return self.start("/play/", **form)

    def open_room(self):
        return Room.objects.get(code=self.http.post("/rooms/").url.split("/")[2])

    def join(self, room, name=""):
        return self.post_live(
            "/live/join/", {"type": "join", "room": room.code, "name": name or None}
        ).json()[0]

    def command(self, room, verb, **form):
        return self.http.post(f"/r/{room.code}/{verb}/", form)

    def watch(self, room):
        return self.ask({"type": "watch", "room": room.code})

    def sit_down(self, room):
        self.resume(self.watch(room)["you"]["attempt"])
