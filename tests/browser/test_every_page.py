"""Follows every link on the site, as a teacher who has used most of it and as a newcomer."""

import re
from datetime import UTC, datetime, timedelta
from pprint import pformat
from urllib.parse import urlsplit

from django.urls import resolve

from tests.browser.playing import is_too_wide, serious_findings
from tests.sockets.client import SocketClient
from tests.support.english import LANGUAGES, foreign_to

SMALLEST_PHONE = {"width": 320, "height": 568}
SHARE_TO_CLASSROOM = "https://classroom.google.com/share?"
ALWAYS_ENGLISH_HERE = {"console", "room", "screen"}
TYPED = ("Simulated Walker", "Simulated Pupil", "Year 9", "A tour of the modes", "Predictors")
LINKS = "[...document.querySelectorAll('a[href]')].map((link) => link.href)"
POUR_IN = """async (address) => {
    const html = await (await fetch(address)).text();
    const { body, documentElement } = new DOMParser().parseFromString(html, "text/html");
    document.documentElement.lang = documentElement.lang;
    document.body.replaceWith(body);
    return html;
}"""
# The pages of a launch are checked in test_lti_course.py.
AS_A_COURSE = """
WITH platform AS (
    INSERT INTO games_lmsplatform
    (name, addresses, issuer, client_id, deployment_ids, login_url, token_url, keys_url, token_audience, keys)
    VALUES ('Simulated LMS', '{}', '', '', '{}', '', '', '', '', '[]') RETURNING id
)
INSERT INTO games_lmscourse (platform_id, deployment_id, context_id, school_class_id)
SELECT id, '', '', %s FROM platform
"""


def use_most_of_the_site(site):
    """Gives a teacher's client, and the pages that only a form or a code leads to."""
    teacher, pupil = SocketClient(site), SocketClient(site)
    teacher.post("/register/", name="Simulated Walker", password="every link in turn")
    with site.connect() as database:
        database.execute("UPDATE accounts_player SET is_teacher = true WHERE name = 'Simulated Walker'")
    teacher.play(mode="words")
    for _ in range(12):
        teacher.guess(None)
    teacher.receive()
    teacher.finish(teacher.play())
    teacher.receive()
    school_class = teacher.post("/teach/", name="Year 9")
    teacher.post(f"/classes/{school_class}/pupils/make/", table='[["Simulated Pupil"]]', column=0, row=0)
    plan = teacher.post("/plans/", plan="tour", school_class=school_class)
    tomorrow = f"{datetime.now(UTC) + timedelta(days=1):%Y-%m-%dT%H:%M}"
    homework = teacher.post(f"/plans/{plan}/homework/", deadline=tomorrow)
    lesson = teacher.post(f"/plans/{plan}/start/")
    console = teacher.http.get(f"/console/{lesson}/").text
    code = re.search(r'id="room-code">(...) (...)', console).expand(r"\1\2")
    pupil.join(code)
    with site.connect() as database:
        first = "SELECT id FROM games_stage WHERE competition_id = %s AND number = 1"
        form = {"stage": database.execute(first, [plan]).fetchone()[0]}
    teacher.http.post(
        f"/console/{lesson}/start/",
        data=form | {"csrfmiddlewaretoken": teacher.http.cookies["guessgame_csrf"]},
    )
    pupil.connect()
    pupil.send({"type": "watch", "room": code})
    pupil.resume(pupil.receive_until(lambda room: room["phase"] == "playing")["you"]["attempt"])
    pupil.finish(site.text_of(pupil.attempt))
    pupil.receive_until(lambda room: room.get("phase") == "podium")
    sentence = teacher.post("/sentences/", text="My hat is full of bees.", language="en")
    league = {"name": "Cup", "weeks": 4, "starts_next_week": "now", "school_class": school_class}
    teacher.post("/leagues/new/classes/", **league)
    teacher.post(f"/classes/{school_class}/arena/", title="Predictors", shelf="speeches", deadline=tomorrow)
    with site.connect() as database:
        database.execute(AS_A_COURSE, [school_class])
    teacher.close(), pupil.close()
    return teacher, pupil, [f"/h/{homework}/", f"/r/{code}/", "/card/", "/join/", f"/s/{sentence}/"]


def faults_on(page):
    page.emulate_media(color_scheme="light")
    faults = serious_findings(page)
    page.emulate_media(color_scheme="dark")
    faults += serious_findings(page, runOnly=["color-contrast"])
    return faults + ["wider than the screen"] * is_too_wide(page)


def faults_in_other_languages(page, site, path, typed):
    """German, the longest, is opened. The others are poured into that page, at a fraction of the cost."""
    faults = {}
    for language in sorted(LANGUAGES, key=lambda each: each != "de"):
        address = path.replace("language=en", f"language={language}")
        page.context.add_cookies([{"name": "guessgame_language", "value": language, "url": site.url}])
        if language == "de":
            page.goto(address)
            html = page.content()
        else:
            html = page.evaluate(POUR_IN, address)
        if '<html lang="en"' in html:  # A lesson's pages keep its teacher's language.
            assert resolve(urlsplit(page.url).path).view_name in ALWAYS_ENGLISH_HERE
            break
        found = foreign_to(language, html, typed) + ["wider than the screen"] * is_too_wide(page)
        faults |= {f"{path} in {language}": found} if found else {}
    page.context.clear_cookies(name="guessgame_language")
    return faults


def walk(page, site, waiting, seen):
    """One page of each kind that is not in `seen`."""
    with site.connect() as database:
        typed = [*TYPED, *(name for (name,) in database.execute("SELECT name FROM accounts_player"))]
    faults = {}
    while waiting:
        path = waiting.pop()
        kind = resolve(urlsplit(path).path).view_name
        if kind in seen:
            continue
        seen.add(kind)
        response = page.request.get(path)
        if not response.ok:
            faults[path] = [response.status]
        elif "text/html" in response.headers["content-type"]:
            page.goto(path)
            if found := faults_on(page):
                faults[path] = found
            links = [link for link in page.evaluate(LINKS) if not link.startswith(SHARE_TO_CLASSROOM)]
            assert all(link.startswith(site.url) for link in links), path
            waiting += [link.removeprefix(site.url) for link in links]
            faults |= faults_in_other_languages(page, site, path, typed)
    return faults


def test_no_page_has_a_console_error_a_broken_link_or_a_serious_axe_finding(new_page, live_site):
    teacher, pupil, unlinked = use_most_of_the_site(live_site)
    seen, faults = set(), {}
    # Pages that look different to the next visitor are walked again.
    for client, starts in (
        (teacher, ["/"]),
        (None, ["/me/", "/teach/", *unlinked]),
        (pupil, ["/my-class/", unlinked[0]]),
    ):
        page = new_page(viewport=SMALLEST_PHONE, reduced_motion="reduce")
        cookies = client.http.cookies.items() if client else ()
        page.context.add_cookies(
            [{"name": name, "value": value, "url": live_site.url} for name, value in cookies]
        )
        seen -= {resolve(start).view_name for start in starts} | {"arena"}
        faults |= walk(page, live_site, list(starts), seen)
    assert not faults, pformat(faults, width=200)
    assert {"lab-codec", "report", "class-cards", "screen", "sign-in", "new-import", "attempt"} <= seen
