"""Passages and visitors for tests that run inside the test process."""

import json

from django.test import Client

from corpora.models import Corpus, MachinePlay, Passage
from corpora.ngram_play import play_symbols, play_words
from games.models import Room
from guessgame.core.text.languages import ENGLISH
from tests.protocol_client import ProtocolClient

LEAD_IN = "The storm had blown itself out before dawn. Marta ran down to the harbour with her coat half on"
TEXT = (
    "and found that the tide had carried the little boat out past the rocks "
    "where the gulls were already wheeling over it"
)
TRAINING = (
    "when the wind dropped we went down to the shore and saw that the sea had thrown a great deal of wood "
    "over the wall so we carried what we could back to the house and made a fire of it in the evening"
)


def make_passage(pool="ranked", text=TEXT, **fields):
    corpus, _ = Corpus.objects.get_or_create(slug="tests", title="Tests", language="en")
    fields = {"lead_in": LEAD_IN, "difficulty": 1, "title": "The Boat", "author": "Anonymous"} | fields
    passage = Passage(corpus=corpus, pool=pool, text=text, printed_text=f"{text}.", **fields)
    plays = [row for play in (play_symbols, play_words) for row in play([passage], TRAINING, ENGLISH, str)]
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


class Visitor(ProtocolClient):
    """One browser, speaking the protocol over HTTP."""

    def __init__(self):
        self.http = Client()
        self.heard = []

    @property
    def player_id(self):
        return int(self.http.session["_auth_user_id"])

    def ask(self, message):
        replies = self.http.post("/live/", json.dumps(message), "application/json").json()
        self.heard += replies
        return replies[0]

    def page(self, path):
        return self.http.get(path, follow=True).text

    def play(self, **form):
        self.resume(self.http.post("/play/", form).url.split("/")[2])
        return self.attempt

    def open_room(self):
        return Room.objects.get(code=self.http.post("/rooms/").url.split("/")[2])

    def join(self, room, name=""):
        return self.http.post(f"/r/{room.code}/join/", {"name": name})

    def command(self, room, verb, **form):
        return self.http.post(f"/r/{room.code}/{verb}/", form)

    def watch(self, room):
        return self.ask({"type": "watch", "room": room.code})

    def sit_down(self, room):
        self.resume(self.watch(room)["you"]["attempt"])
