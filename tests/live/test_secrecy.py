"""Changing only the unrevealed text must change nothing that a player is sent."""

import json
import re

import pytest

from games.accounts.models import Player
from games.models import Attempt, Room, Sentence
from games.rules.registry import DEFAULT_MODE, MODES
from tests.support.emptying import empty_database
from tests.support.lesson import Lesson
from tests.support.world import (
    LEAD_IN,
    TEXT,
    Visitor,
    add_gpt2_play,
    forget_puzzles,
    make_passage,
    store_play,
)

REVEALED = "and found that "
OTHER_TEXT = REVEALED + "nobody in the whole village could remember a worse night or a quieter morning " * 2
OTHER = {"text": OTHER_TEXT, "title": "Another Book", "author": "Somebody Else", "difficulty": 3}
# What is drawn at random for each visitor, whatever the text, and the minute at which they played.
RANDOM = r"[0-9a-f]{8}-[0-9a-f-]{27}|\b[A-Za-z0-9]{64}\b|[A-Z][a-z]+ [A-Z][a-z]+ \d+|\d{4}, \d\d:\d\d"


def play_the_revealed_part(visitor):
    visitor.type_out(REVEALED[:-1], miss_every=3)
    visitor.guess(None)
    for value in ("z", "z", "?", "x"):
        visitor.guess(value)
    # Out of turn: a later position, a later number, and keys typed ahead of a miss.
    for value in "tn":
        visitor.guess(value, position=visitor.position + 1)
        visitor.guess(value, seq=visitor.seq + 2)
        visitor.guess(value, ahead=True)
        visitor.guess(value, seq=visitor.seq)
    visitor.resume()


def everything_sent(visitor, *paths, boards=True):
    paths += ("/", "/leaderboard/") if boards else ()
    paths += tuple(f"/rounds/{visitor.attempt}/{part}" for part in ("", "at/0/", "at/20/", "model/"))
    pages = [visitor.http.get(path, follow=True) for path in paths]
    panel = visitor.panel(visitor.attempt)
    sent = [*map(json.dumps, visitor.heard), f"{panel.status_code} {panel.text}"]
    sent += [f"{page.status_code} {page.redirect_chain} {sorted(page.headers)} {page.text}" for page in pages]
    return [re.sub(RANDOM, "…", text) for text in sent]


def alone(**passage):
    make_passage("ranked", **passage)
    visitor = Visitor()
    visitor.play()
    play_the_revealed_part(visitor)
    return everything_sent(visitor)


def beside_ghosts(pool, path):
    """What they paid is alike as far as the revealed part, and differs from there on."""

    def scene(**passage):
        text = make_passage(pool, **passage).text
        for name, miss_every in (("Ada", 2), ("Bob", 3)):
            ghost = Visitor()
            store_play(ghost.start(path), miss_every)
            Player.objects.filter(pk=ghost.player_id).update(name=name)
        if text != TEXT:
            for attempt in Attempt.objects.all():
                attempt.costs[len(REVEALED) :] = [9.0] * (len(attempt.costs) - len(REVEALED))
                attempt.save()
        visitor = Visitor()
        visitor.start(path)
        play_the_revealed_part(visitor)
        last = visitor.heard[-1]
        assert [ghost["points"] > 0 for ghost in last["ghosts"]] == [True, True]
        assert last["points"] and last["opponent_points"] and last["worth"] and last["opponent_voice"]
        # The boards show the ghosts' ratings, which are allowed to differ.
        return everything_sent(visitor, boards=False)

    return pytest.param(scene, id=f"beside_ghosts_{pool}")


def beside_a_quick_finisher(**passage):
    text = make_passage("open", **passage).text
    slow, quick = Visitor(), Visitor()
    room = slow.open_room()
    Room.objects.update(code="BCD234")
    room.refresh_from_db()
    quick.join(room)
    slow.command(room, "start", length=30)
    slow.sit_down(room), quick.sit_down(room)
    quick.type_out(text[:30])
    play_the_revealed_part(slow)
    for row in slow.watch(room)["standings"]:
        if row["closed"]:
            del row["lead_bits"]  # Another player's total, which is allowed to differ.
            row.pop("lead_points", None)
    return everything_sent(slow, room.get_absolute_url(), f"/r/{room.code}/table/")


def in_trials(**passage):
    """Each trial shows more of the text than the last, so a cue sent early would give it away."""
    text = make_passage("open", **passage).text
    visitor = Visitor()
    address = visitor.http.post("/lab/curve/").url
    cues = [(text[:place], "") for place in range(20)]
    Attempt.objects.update(script={"lead_in": "", "answers": text[:20], "cues": cues})
    visitor.resume(address.split("/")[2])
    play_the_revealed_part(visitor)
    return everything_sent(visitor)


def as_the_codec(**passage):
    """The other half's text differs only where they made dashes that this pupil has not reached."""
    make_passage("open", TEXT)
    lesson = Lesson()
    Room.objects.update(code="BCD234", screen_key="wall")
    lesson.room.refresh_from_db()
    sender, pupil = lesson.admit(), lesson.admit()
    theirs = make_passage("open", **passage)
    lesson.start(sender, pupil, format="codec", mode="betty", length=30, passage=theirs)
    sender.type_out(theirs.text[:30])
    pupil.type_out(REVEALED)
    lesson.command("end-round", round=1)
    between = everything_sent(pupil, "/screen/wall/debrief/")
    lesson.command("start", stage=lesson.plan.stages.get().pk)
    pupil.resume(Attempt.objects.get(seat=pupil.seat, round__number=2).pk)
    pupil.type_out(REVEALED), pupil.resume()
    return between + everything_sent(pupil, "/screen/wall/debrief/")


def on_a_friends_sentence(text, **_):
    """The two are as long as each other. The link is also read as a chat app reads it, for its preview."""
    Visitor().http.post("/sentences/", {"text": text[:59] + "s", "language": "en"})
    Sentence.objects.update(code="sentence")
    visitor = Visitor()
    preview = visitor.page("/s/sentence/")
    assert "og:image" in preview
    visitor.start("/s/sentence/")
    play_the_revealed_part(visitor)
    paths = ("/s/sentence/", "/s/sentence/standings/", "/sentences/", "/me/")
    return [re.sub(RANDOM, "…", preview), *everything_sent(visitor, *paths)]


def setting_a_guess_as_a_sentence(**passage):
    """The guess is right in only one of the two. It is sent mid-round, and by a guest with no round."""
    make_passage("ranked", **passage)
    visitor, accomplice = Visitor(), Visitor()
    visitor.play()
    play_the_revealed_part(visitor)
    guess = {"opening": LEAD_IN, "text": TEXT[:60], "language": "en"}
    refusal = visitor.http.post("/sentences/", guess).text
    assert accomplice.http.post("/sentences/", guess).status_code == 302
    Sentence.objects.update(code="sentence")
    pages = (refusal, accomplice.page("/s/sentence/"))
    return [*(re.sub(RANDOM, "…", page) for page in pages), *everything_sent(visitor)]


# Each mode's guesses, which go no further than the revealed part, and what is sent with them.
MOVES = {
    "words": (["and", "a", "b", "c", "it", "that", "zebra", "zebra", "yak"], {}),
    "betty": ("anx fzund thxt ", {}),
    "bets": ("and xyzound that zx", {"confidence": 60}),
}


def in_another_mode(mode):
    def scene(**passage):
        moves, bet = MOVES[mode]
        add_gpt2_play(make_passage("ranked", **passage))
        visitor = Visitor()
        visitor.play(mode=mode)
        for value in moves:
            visitor.guess(value, **bet)
            visitor.resume()
        return everything_sent(visitor)

    return pytest.param(scene, id=mode)


@pytest.mark.parametrize(
    "scene",
    [
        alone,
        beside_ghosts("ranked", "/play/"),
        beside_ghosts("daily", "/daily/play/"),
        beside_a_quick_finisher,
        in_trials,
        as_the_codec,
        on_a_friends_sentence,
        setting_a_guess_as_a_sentence,
        *(in_another_mode(key) for key in MODES if key != DEFAULT_MODE.key),
    ],
)
def test_no_message_or_page_depends_on_unrevealed_text(scene, ngrams):
    def in_a_new_database(**passage):
        empty_database(restart_ids=True)
        forget_puzzles()
        return scene(**passage)

    one, other = in_a_new_database(text=TEXT), in_a_new_database(**OTHER)
    assert len(one) > 20
    for sent, sent_otherwise in zip(one, other, strict=True):
        assert sent.split() == sent_otherwise.split()  # By words, so that a failure shows the place.
    assert one == other
