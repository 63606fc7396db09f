"""Using a release as players and a teacher would, and noting what they hold and see."""

import re
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.live_site import wait_until
from tests.upgrade import figures
from tests.upgrade.visiting import PASSWORD, Visitor

STORY = Path(__file__).parents[1] / "data" / "die-faehre.txt"
LABELS = ("Ann Lee", "Bilal Khan", "Zoë Ray", "Dev Absent")
SKILLS = (" e", "t", " a")
LESSON = (
    *({"format": "race"}, {"format": "teams"}, {"format": "vote"}),
    *({"format": "curve"}, {"format": "codec"}),
)
_STAGE = r"/stages/(\d+)/change/"


def fill(site_url, invite):
    """`invite` gives the one-time link for a role."""
    people = {name: Visitor(site_url) for name in ("Ada", "guest", "Ms Okafor", "Otto", "linked")}
    people |= {label: Visitor(site_url) for label in LABELS[:3]}
    record = {"made_at": datetime.now(UTC).isoformat()}
    record |= _accounts(people, invite) | _solo_play(people) | _friends_room(people)
    record |= _school(people) | _imported_text(people["Ms Okafor"])
    return record | {"cookies": {name: dict(visitor.http.cookies) for name, visitor in people.items()}}


def _accounts(people, invite):
    codes = {}
    for name in ("Ada", "Ms Okafor", "Otto"):
        page = people[name].post("/register/?next=/account/", name=name, password=PASSWORD)
        codes[name] = re.search(r"\w{5}(?:-\w{5}){3}(?=<)", page.text)[0]
    people["Ms Okafor"].post(urlsplit(invite("teacher")).path)
    people["Otto"].post(urlsplit(invite("operator")).path)
    return {"recovery_code": codes["Ada"], "unused_invitation": urlsplit(invite("teacher")).path}


def _solo_play(people):
    ada, guest, finished = people["Ada"], people["guest"], []

    def finish(name, path, symbols=" e", **form):
        attempt = people[name].start(path, **form)
        people[name].play(symbols)
        finished.append([name, attempt, figures.of_attempt(people[name], attempt)])
        return people[name].get(f"/rounds/{attempt}/")

    challenge = re.search(r"/c/[\w-]+/", finish("Ada", "/play/").text)[0]
    finish("guest", challenge, "t")
    finish("Ada", "/daily/play/")
    for mode in ("words", "betty", "bets"):
        finish("Ada", "/play/", mode=mode)
    assert "Ada" in ada.get("/leaderboard/").text
    attempt = guest.start("/play/")
    guest.play(until=50)
    guest.guess("z")
    open_round = {"attempt": attempt, "figures": figures.of_attempt(guest, attempt)}
    return {"finished": finished, "challenge": challenge, "open_round": open_round}


def _friends_room(people):
    code = people["Ada"].post("/rooms/").url.path.split("/")[2]
    people["guest"].join(code, "Gus")
    people["Ada"].post(f"/r/{code}/start/", length=30)
    _play_round([people["Ada"], people["guest"]], code)
    return {"friends_room": {"code": code, "standings": figures.of_standings(people["guest"], code)}}


def _school(people):
    teacher = people["Ms Okafor"]
    school_class = teacher.post("/teach/", name="Year 9").url.path
    teacher.post(f"{school_class}pupils/", names="\n".join(LABELS))
    cards = dict(zip(sorted(LABELS), _printed_codes(teacher, school_class), strict=True))
    pupils = [people[label] for label in LABELS[:3]]
    for label in LABELS[:3]:
        people[label].post(f"/card/{cards[label]}/")
    class_link = re.search(r"/enrol/[\w-]+/", teacher.get(f"{school_class}link/").text)[0]
    people["linked"].post(class_link)
    _taught_lesson(teacher, school_class, pupils)
    homework = _homework(teacher, school_class, pupils)
    reports = sorted(set(re.findall(r"/reports/\d+/", teacher.get(school_class).text)))
    assert len(reports) == 2
    live_lesson = _live_lesson(teacher, school_class, pupils[0])
    return {
        "class": {"path": school_class, "figures": figures.of_class(teacher, school_class)},
        "cards": cards,
        "class_link": class_link,
        "homework": homework,
        "reports": {report: figures.of_report(teacher, report) for report in reports},
        "live_lesson": live_lesson,
    }


def _printed_codes(teacher, school_class):
    printed = re.findall(r'class="code">(\w+) (\w+)<', teacher.get(f"{school_class}cards/").text)
    return map("".join, printed)


def _plan(teacher, school_class, rounds):
    """The plan's address, and its rounds' ids."""
    page = teacher.post("/plans/", plan="own", school_class=school_class.split("/")[2])
    plan = page.url.path
    first = re.search(_STAGE, page.text)[1]
    for fields in rounds:
        usual = {"format": "race", "mode": "letters", "difficulty": 1, "length": 30}
        teacher.post(f"{plan}add/", **usual | fields)
    stages = re.findall(_STAGE, teacher.post(f"/stages/{first}/remove/").text)
    assert len(stages) == len(rounds)
    return plan, stages


def _open_lesson(teacher, plan, pupils):
    page = teacher.post(f"{plan}start/")
    console = page.url.path
    code = teacher.ask({"type": "host", "lesson": int(console.split("/")[2])})["room"]
    for pupil in pupils:
        pupil.join(code)
    return console, code, re.search(r"/screen/[\w-]+/", page.text)[0]


def _taught_lesson(teacher, school_class, pupils):
    plan, stages = _plan(teacher, school_class, LESSON)
    console, code, _ = _open_lesson(teacher, plan, pupils)
    for number, stage in enumerate([*stages, stages[-1]], start=1):  # The codec has two rounds.
        teacher.post(f"{console}start/", stage=stage)
        if _begun_round(pupils[0], code, number)["format"] == "vote":
            _vote(teacher, console, pupils, {"type": "vote", "room": code, "round": number})
        else:
            _play_round(pupils, code)
        teacher.post(f"{console}end-round/", round=number)
    teacher.post(f"{console}end/")


def _begun_round(player, code, number):
    wait_until(lambda: (player.watch(code)["round"] or {}).get("number") == number, "the room is told")
    return player.watch(code)["round"]


def _vote(teacher, console, pupils, ballot):
    for position in range(30):
        for pupil, value in zip(pupils, "e t", strict=True):
            pupil.http.post("/live/", json=ballot | {"position": position, "value": value})
        teacher.post(f"{console}reveal/", position=position)


def _play_round(players, code, until=None):
    for player, symbols in zip(players, SKILLS, strict=False):
        player.attempt = player.watch(code)["you"]["attempt"]
        player.play(symbols, until)


def _homework(teacher, school_class, pupils):
    plan, _ = _plan(teacher, school_class, ({}, {"mode": "betty"}))
    deadline = (datetime.now(UTC) + timedelta(days=30)).strftime("%Y-%m-%dT%H:%M")
    link = teacher.post(f"{plan}homework/", deadline=deadline).url.path
    for pupil, number, until in ((pupils[0], 1, None), (pupils[0], 2, None), (pupils[1], 1, 20)):
        attempt = pupil.start(f"{link}{number}/play/")
        pupil.play(until=until)
    return {"link": link, "unfinished_by": LABELS[1], "attempt": attempt}


def _live_lesson(teacher, school_class, pupil):
    plan, (stage,) = _plan(teacher, school_class, ({},))
    console, code, projector = _open_lesson(teacher, plan, [pupil])
    teacher.post(f"{console}start/", stage=stage)
    _begun_round(pupil, code, 1)
    _play_round([pupil], code, until=25)
    return {"console": console, "code": code, "projector": projector, "pupil": LABELS[0]}


def _imported_text(teacher):
    waiting = teacher.post("/texts/import/", language="de", pasted=STORY.read_text("utf-8")).url.path
    wait_until(lambda: teacher.get(f"{waiting}progress/").json()["is_over"], "the import is read")
    text = teacher.get(waiting).url.path
    teacher.post(f"{text}save/", title="Die Fähre", author="Niemand", licence="CC0")
    return {"import": text}
