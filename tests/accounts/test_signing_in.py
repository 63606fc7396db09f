from datetime import timedelta

from axes.models import AccessAttempt
from django.conf import settings
from django.db.models import F

from games.accounts.models import Player
from games.models import Attempt, Rating
from tests.support.account_steps import PASSWORD, code_in, finish, register, sign_in
from tests.support.world import Visitor, make_passage


def recover(visitor, code):
    form = {"name": "Ada", "code": code, "new_password": "a wholly new one"}
    return visitor.http.post("/sign-in/recover/?next=/account/", form, follow=True)


def test_a_guest_who_registers_keeps_their_ranked_rounds_on_any_device(ada, bob):
    make_passage()
    ada.play()
    finish(ada)
    register(ada, "Zoë")
    assert sign_in(bob, " zoË").url == "/me/"
    assert Attempt.objects.get(ranked=True).player_id == bob.player_id == ada.player_id
    assert Rating.objects.filter(player__name="Zoë", player__registered_at__isnull=False).exists()


def test_look_alike_names_and_weak_passwords_are_refused_with_a_reason(ada, bob):
    register(ada, "Olivia")
    assert "looks just like it" in register(bob, "0Iivia").text
    assert "Null characters" in register(bob, "Bob\0").text
    for password, reason in ("short", "too short"), ("password", "too common"), ("roberta1", "too similar"):
        assert reason in register(bob, "Roberta", password).text
    assert Player.objects.count() == 1


def test_next_leads_only_to_this_site(ada):
    register(ada, "Ada")
    for wanted, reached in ("/about/", "/about/"), ("//example.invalid", "/me/"), ("home", "/me/"):
        assert sign_in(Visitor(), "Ada", path=f"/sign-in/?next={wanted}").url == reached


def test_wrong_passwords_hold_up_one_name_briefly_and_nobody_else_at_that_address(ada, bob):
    code = code_in(register(ada, "Ada"))
    register(bob, "Bob")
    classmate = Visitor()
    statuses = [
        sign_in(classmate, name, "a guess").status_code for name in ("Ada", "ada", "ADA", "Аda", "A da")
    ]
    assert statuses == [200, 200, 200, 200, 429]
    locked_at = AccessAttempt.objects.get().attempt_time
    assert "Wait 2 minutes" in sign_in(Visitor(), "Ada").text
    assert AccessAttempt.objects.get().attempt_time == locked_at
    assert sign_in(Visitor(), "Bob").status_code == 302
    assert [recover(classmate, "WRONG").status_code for _ in range(5)][-2:] == [200, 429]
    assert recover(classmate, code).status_code == 429
    stored = str(list(AccessAttempt.objects.values()))
    assert not any(secret in stored for secret in ("a guess", "WRONG", "wholly", "Ada"))
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=2))
    assert sign_in(Visitor(), "Ada").status_code == 302


def test_a_recovery_code_is_shown_once_works_once_and_is_replaced(ada, bob):
    code = code_in(register(ada, "Ada"))
    assert code not in ada.page("/account/") + str(list(Player.objects.values()))
    following = code_in(recover(bob, code.lower().replace("-", " ")))
    assert ada.http.get("/account/").url.startswith("/sign-in/")
    assert "do not match" in recover(ada, code).text
    assert code_in(recover(ada, following)) not in (code, following)


def test_changing_the_password_needs_the_old_one_and_signs_other_devices_out(ada, bob):
    register(ada, "Ada")
    sign_in(bob, "Ada")
    for old, answer in ("a guess", "not your password"), (PASSWORD, "is changed"):
        form = {"password": old, "new_password": "a wholly new one"}
        assert answer in ada.http.post("/account/password/", form, follow=True).text
    assert [visitor.http.get("/account/").status_code for visitor in (ada, bob)] == [200, 302]
    ada.http.post("/sign-out/")
    assert sign_in(ada, "Ada", "a wholly new one").url == "/me/"


def test_a_guest_is_never_signed_out_unwarned_and_their_cookie_is_renewed_once_a_day(ada):
    ada.open_room()
    assert 'action="/sign-out/"' not in ada.page("/account/")
    assert "can carry on later" in ada.page("/sign-out/")
    session = ada.http.session
    session["renewed_on"] = "2020-01-01"
    session.save()
    assert [settings.SESSION_COOKIE_NAME in ada.http.get("/").cookies for _ in range(2)] == [True, False]
