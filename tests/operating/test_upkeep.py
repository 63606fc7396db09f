"""Logs, metrics, clearing away, and a passage that GPT-2 cannot play."""

import logging
from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils import timezone

from corpora.actions import request_model_play
from corpora.machines.registry import MACHINES
from corpora.model_play.job import _plays_of
from corpora.models import Corpus, Passage
from corpora.queries import requested_batch
from games.accounts.models import Player
from games.classroom.actions.classes import add_pupils
from games.models import Attempt, Plan, Room, Round, Vote
from games.people.actions.clearing import clear_away_abandoned
from guessgame.urls import urlpatterns
from guessgame.web.logs import RedactingFormatter
from tests.support.world import Visitor, make_passage, store_play

pytestmark = pytest.mark.django_db


def patterns_in(routes):
    for route in routes:
        yield from patterns_in(route.url_patterns) if hasattr(route, "url_patterns") else [route]


def test_no_address_with_a_secret_reaches_the_log(caplog):
    caplog.handler.setFormatter(RedactingFormatter())
    for pattern in patterns_in(urlpatterns):
        if secret := {"code", "key", "token"} & set(parameters := pattern.pattern.converters):
            path = reverse(
                pattern.name, kwargs={name: "HUSH" if name in secret else 1 for name in parameters}
            )
            logging.getLogger("django.request").error("Internal Server Error: %s", path)
    logging.getLogger("daphne.server").error("<WebRequest uri=/live/?screen=HUSH> took too long")
    assert "/card/…/" in caplog.text
    assert "HUSH" not in caplog.text


def test_a_database_error_is_logged_without_the_name_that_caused_it(caplog):
    caplog.handler.setFormatter(RedactingFormatter())
    name = "Ada Lovelace"
    Player.objects.create_user(name)
    with pytest.raises(IntegrityError) as clash, transaction.atomic():
        Player.objects.create_user(name)
    logging.getLogger("django.request").error("Failed", exc_info=clash.value)
    assert "duplicate key" in caplog.text
    assert "lovelace" not in caplog.text.lower()


def test_metrics_are_for_the_operator_alone(client):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 403
    for role, status in (("is_teacher", 403), ("is_superuser", 200)):
        client.force_login(
            Player.objects.create_user(role, **{role: True}), "django.contrib.auth.backends.ModelBackend"
        )
        assert client.get("/metrics").status_code == status


def test_only_what_is_old_and_came_to_nothing_is_cleared_away():
    for pool in ("open", "ranked"):
        make_passage(pool)
    idler, player, lone_host, guesser, voter, newcomer = (Visitor() for _ in range(6))
    idler.http.post("/play/")
    store_play(player.http.post("/play/").url.split("/")[2])
    abandoned, played, voted = (host.open_room() for host in (lone_host, guesser, voter))
    for host, room in ((lone_host, abandoned), (guesser, played), (voter, voted)):
        host.command(room, "start")
    store_play(Attempt.objects.get(round__room=played).pk)
    Vote.objects.create(round=voted.rounds.get(), seat=voted.seats.get(), position=0, made_at=timezone.now())
    teacher = Player.objects.create_user("Ms Teacher", registered_at=timezone.now())
    (carded,) = add_pupils(teacher.classes.create(name="9B"), ["Unused card"])
    plan = Plan.objects.create(teacher=teacher, title="Next term")
    lesson = Room.objects.create(code="BCD234", kind=Room.Kind.LESSON, plan=plan, host=teacher)
    long_ago = timezone.now() - timedelta(days=31)
    for model, field in (
        (Player, "created_at"),
        (Room, "created_at"),
        (Round, "started_at"),
        (Attempt, "started_at"),
    ):
        model.objects.update(**{field: long_ago})
    fresh = newcomer.open_room()

    clear_away_abandoned()

    assert set(Room.objects.all()) == {played, voted, lesson, fresh}
    kept = {visitor.player_id for visitor in (player, guesser, voter, newcomer)}
    assert set(Player.objects.values_list("pk", flat=True)) == {*kept, teacher.pk, carded.player_id}
    assert idler.http.get("/").status_code == 200


def test_a_passage_that_makes_gpt2_raise_is_set_aside_and_its_batch_is_played(gpt2, caplog):
    corpus = Corpus.objects.create(slug="private", language="en")
    good, bad = (
        Passage.objects.create(corpus=corpus, lead_in="It was", text=text, printed_text=text, difficulty=1)
        for text in ("a cat", "a 猫")
    )
    for passage in (good, bad):
        request_model_play(passage)
    model, set_aside = MACHINES["gpt2"], set()
    assert [play.passage for play in _plays_of(requested_batch(model), model, gpt2, set_aside)] == [good]
    assert requested_batch(model, set_aside) == [good]
    assert f"passage {bad.pk}, which is set aside" in caplog.text
