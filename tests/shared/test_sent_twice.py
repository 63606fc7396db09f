"""Every form on the site, found by following links, does its work once when it is sent twice at once."""

import re
from http.cookies import SimpleCookie
from pathlib import Path
from pprint import pformat

from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from corpora.models import Corpus
from games.accounts.actions import invite
from games.accounts.models import Player, Pupil, SchoolClass, SiteSettings
from games.boards.actions import daily_for
from games.classroom.actions.scenes import add_scene
from games.classroom.ready_plans import USUAL_QUESTION
from games.leagues.actions.entering import enter_class, leave
from games.leagues.actions.leagues import open_league
from games.models import Arena, Attempt, League, Plan, PlannedQuestion, Receipt, Seat
from games.rooms.actions.moving_seats import offer_seat
from tests.shared.explorer import Explorer, browser_with
from tests.support.account_steps import PASSWORD, code_in, register, sign_in
from tests.support.arena import arena_for, pass_deadline, private_text, store_run
from tests.support.course import waiting_launches
from tests.support.english import foreign_to
from tests.support.leagues import earn
from tests.support.school import open_lesson, race, use_card
from tests.support.shelves import from_library
from tests.support.teacher import Teacher, in_days
from tests.support.world import LEAD_IN, TEXT, Visitor, make_passage, play_quickly
from tests.texts.importing import GERMAN, import_german, outcome, send

CARD = "BCDFGHJKMN"
ANSWERS = {
    "name": "Simulated Sender",
    ("sign-in", "name"): "Ada",
    ("recover", "name"): "Ada",
    "password": PASSWORD,
    "new_password": PASSWORD,
    "card": CARD,
    ("find-card", "code"): CARD,
    "names": "Cy Ray\nDi Fox",
    "pupil": True,
    "is_teacher": True,
    "title": "A title",
    "author": "An author",
    "licence": "CC0",
    "pasted": GERMAN,
    ("new-import", "language"): "de",
    "text": f"{LEAD_IN} {TEXT}.",
    ("set-sentence", "text"): "My hat is full of bees.",
    ("set-sentence", "language"): "en",
    ("write-passage", "language"): "en",
    "deadline": in_days(3),
}
# These answer with a page to look at, and store nothing.
PREVIEWS = {"add-pupils"}


def people_and_their_pages():
    for pool in ("open", "ranked", "daily") * 4 + ("open",) * 6:
        make_passage(pool)
    from_library()
    SiteSettings.objects.create(teachers_may_sign_up=True)
    daily_for(timezone.localdate())
    teacher, ada, guest, linked, host = Teacher("Ms Moore", PASSWORD), *(Visitor() for _ in range(4))
    school_class = teacher.school_class
    school_class.co_teachers.add(Teacher("Mr Ode").player)
    recovery_code = code_in(register(ada, "Ada"))
    finished, unfinished = play_quickly(guest), guest.play()
    guest.http.post(sign_in(guest, "Ada").url)

    for label, code in (("Ann Lee", CARD), ("Bo Removed", None)):
        player = Player.objects.create_user(f"Otter {label}")
        Pupil.objects.create(school_class=school_class, player=player, label=label, card_code=code)
    Pupil.objects.filter(card_code=None).update(removed_at=timezone.now())
    carded = use_card(Pupil.objects.get(card_code=CARD))
    link = f"/enrol/{school_class.join_code}/"
    linked.http.post(link, {"name": "Ann Lee"})
    race(lesson := open_lesson(school_class, carded, linked), carded, linked)
    offer_seat(lesson.seats.get(player=linked.player_id))
    plan = teacher.prepare()
    add_scene(plan, "exit", 1)
    homework = f"/h/{teacher.set_homework(plan).code}/"
    overdue = teacher.set_homework(teacher.prepare())
    cut_off = linked.start(f"/h/{overdue.code}/1/play/")
    linked.guess("e")
    overdue.rounds.update(deadline=timezone.now())
    text = import_german(teacher)
    outcome(teacher, draft := send(teacher, GERMAN.replace("Fähre", "Barke").encode()))
    queued = send(teacher, b"Not read yet.")

    lobby, playing = host.open_room(), host.open_room()
    for friend in (ada, guest):
        friend.join(lobby), friend.join(playing)
    lobby.seats.filter(player=guest.player_id).update(removed=True)
    host.command(playing, "start")
    made_way = Visitor()
    made_way.play(), made_way.http.post("/sign-out/")
    operator = Visitor()
    operator.http.force_login(
        Player.objects.create_superuser("Root", PASSWORD), settings.AUTHENTICATION_BACKENDS[1]
    )

    sentence = ada.http.post("/sentences/", {"text": "My hat is full of bees.", "language": "en"}).url
    cup = open_league(teacher.player, "classes", "Cup", 4, school_class=school_class)
    leave(cup, enter_class(cup, teacher.player.classes.create(name="Year 8")), by_owner=True)
    teacher.player.classes.create(name="Year 7")
    houses = open_league(teacher.player, "houses", "Houses", 4, school_class=school_class, houses=["A", "B"])
    friends = open_league(Player.objects.get(name="Ada"), "friends", "Friends", 4)
    earn(carded.player_id, 100, held=True)
    entered = reverse("league-pupils", args=[cup.pk, cup.entrants.get(school_class=school_class).pk])
    leagues = [cup.get_absolute_url(), entered, f"/leagues/{houses.pk}/houses/"]
    closed, arena = (arena_for(school_class) for _ in range(2))
    store_run(closed, Pupil.objects.get(card_code=CARD)), pass_deadline(closed)
    arenas = [arena.get_absolute_url(), closed.get_absolute_url()]
    teachers_pages = [
        reverse("class-teachers", args=[school_class.pk]),
        *waiting_launches(teacher),
        *leagues,
        *arenas,
        f"/plans/{plan.pk}/",
        homework,
        draft,
        queued,
        "/",
    ]
    seat_code = Seat.objects.exclude(move_code=None).get().move_code
    doors = [link, homework, f"/card/{CARD}/", f"/seat/{seat_code}/", f"/c/{finished.challenge_code}/"]
    return recovery_code, {
        "teacher": (teacher, [*(each.get_absolute_url() for each in (school_class, text)), *teachers_pages]),
        "guest": (guest, [finished.get_absolute_url(), f"/rounds/{unfinished}/", "/sign-in/history/", "/"]),
        "account": (ada, [f"/invitation/{invite('teacher')}/", "/account/", "/teach/sign-up/"]),
        "card": (carded, [homework, "/my-class/", arenas[0]]),
        "pupil": (linked, ["/my-class/", f"/rounds/{cut_off}/"]),
        "host": (host, [lobby.get_absolute_url(), playing.get_absolute_url()]),
        "made way": (made_way, ["/"]),
        "operator": (operator, ["/admin/"]),
        "stranger": (Visitor(), ["/", "/sign-in/", *doors, sentence, f"/leagues/enter/{friends.code}/"]),
    }


def stored_words():
    """What was typed, or stored in the language of whoever made it."""
    columns = (
        (Player, "name"),
        (Plan, "title"),
        (SchoolClass, "name"),
        (Corpus, "title"),
        (Arena, "title"),
        (League, "name"),
    )
    question = PlannedQuestion.objects.first() or PlannedQuestion(**USUAL_QUESTION.wording)
    stored = {each for model, column in columns for each in model.objects.values_list(column, flat=True)}
    stored |= set(Pupil.with_removed.values_list("label", flat=True))
    return stored | {question.text, question.why, *question.choices}


def forms_in_templates():
    """The views that forms name, and the templates whose forms go back to their own page."""
    views, templates = set(), set()
    folder = Path(settings.TEMPLATES[0]["DIRS"][0])
    for path in folder.rglob("*.html"):
        source, name = path.read_text("utf-8"), path.relative_to(folder).as_posix()
        for tag in re.findall(r'<form[^>]*method="post"[^>]*>|formaction="[^"]*"', source):
            named = re.findall(r"{% url '([\w:-]+)'", tag)
            views.update(named)
            templates.update([] if named else [name])
        templates.update([name] if 'extends "accounts/form_page.html"' in source else [])
    return views, templates - {"lms/return.html"}  # Its form goes to another site.


def test_every_form_sent_twice_at_once_works_once_and_answers_alike(ngrams):
    recovery_code, people = people_and_their_pages()
    spare = private_text(people["teacher"][0].player, slug="spare")
    arena_texts = {(view, "corpus"): spare.pk for view in ("new-arena", "lms-choose")}
    explorer = Explorer(ANSWERS | arena_texts | {("recover", "code"): recovery_code})
    for who, (visitor, pages) in people.items():
        visitor.http.cookies[settings.LANGUAGE_COOKIE_NAME] = "ru"
        explorer.explore(who, visitor.http.cookies, pages)

    faults = {}
    for key, (one, other) in explorer.sendings.items():
        if one.response.status_code != 302:
            is_meant = key[1] in PREVIEWS or key[1].startswith("admin:")
            if not is_meant or one.response.status_code != 200:
                faults[key] = "The test could not fill it in", one.response.status_code
        elif bool(one.writes) == bool(other.writes) or one.answer != other.answer:
            faults[key] = one.answer, other.answer, len(one.writes), len(other.writes)
    assert not faults, pformat(faults)
    views, templates = forms_in_templates()
    unreached = views - {view for _, view, _ in explorer.sendings} | templates - explorer.templates
    assert not unreached, f"Add a way to reach {unreached} to `people_and_their_pages`."

    # Nothing else reaches so many pages, so they were asked for in Russian.
    typed = stored_words() | {each for each in ANSWERS.values() if isinstance(each, str)}
    typed.add("You are signed out.")  # Said by the admin, which is in English.
    english = {
        fault: view
        for view, html in explorer.html
        if not re.search('<html lang="(?!ru)', html)  # The admin, a lesson, or the switch's doing.
        for fault in foreign_to("ru", html, typed)
    }
    assert not english, pformat(english, width=200)
    assert len({view for view, html in explorer.html if '<html lang="ru">' in html}) > 80


def filled_in(client, path, **fields):
    return fields | {"csrfmiddlewaretoken": re.search(r'token" value="(\w+)', client.get(path).text)[1]}


def test_a_form_from_a_page_drawn_again_is_a_new_form():
    make_passage(), make_passage()
    client = browser_with(SimpleCookie())
    before_playing, in_another_tab = filled_in(client, "/"), filled_in(client, "/")
    first = client.post("/play/", before_playing).url
    client.post(f"{first}skip/", filled_in(client, first))

    assert client.post("/play/", before_playing).url == first
    assert client.post("/play/", in_another_tab).url != first
    assert Attempt.objects.count() == 2 and Player.objects.count() == 1


def test_a_form_sent_again_after_signing_out_signs_nobody_in_and_its_receipt_tells_nothing():
    client = browser_with(SimpleCookie())
    form = filled_in(client, "/register/", name="Ada", password=PASSWORD)
    code = code_in(client.post("/register/", form, follow=True))
    session_key, left_open = client.session.session_key, filled_in(client, "/")
    client.post("/sign-out/", filled_in(client, "/account/"))

    assert "Nothing was done" in client.post("/rooms/", left_open).text
    client.post("/register/", form)
    assert client.get("/account/").url.startswith("/sign-in/")
    stored = str(list(Receipt.objects.values_list("key", "sealed_answer")))
    assert not [secret for secret in (code, session_key, PASSWORD) if secret in stored]


def test_an_address_that_only_takes_a_form_leads_a_visitor_to_the_page_above():
    teacher = Teacher("Ms Moore")
    page = teacher.school_class.get_absolute_url()
    assert (
        teacher.http.get(f"{page}pupils/1/card/", headers={"Accept": "text/html"}).url == f"{page}pupils/1/"
    )
    assert teacher.http.get("/rooms/", headers={"Accept": "text/html"}).url == "/"
