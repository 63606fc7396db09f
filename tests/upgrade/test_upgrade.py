"""What each release stored opens whole. record_release.py had the release itself make all of it.

The checks go through pages, the protocol and commands, so they hold wherever the code moves.
"""

import json
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zipfile import ZipFile

import pytest
from psycopg.sql import SQL, Identifier

from tests.support.live_site import GUESSGAME, LiveSite, wait_until
from tests.upgrade import figures
from tests.upgrade.visiting import PASSWORD, Visitor

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("releases/*/record.json"))


@pytest.fixture(scope="module", params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def record(release):
    return json.loads((release / "record.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def site(release, record, tmp_path_factory):
    with LiveSite(tmp_path_factory.mktemp("upgraded") / "data") as site:
        subprocess.run([*GUESSGAME, "restore", release / "backup.zip"], env=site.environment, check=True)
        with ZipFile(release / "files.zip") as files:
            assert files.read("secret-key") == (site.data_directory / "secret-key").read_bytes()
            files.extractall(site.data_directory)
        with site.running_cluster(), site.connect() as database:
            bring_up_to_this_week(database, datetime.fromisoformat(record["made_at"]))
            site.start()
        yield site
        assert "Traceback" not in site.output


def bring_up_to_this_week(database, made_at):
    """Or cookies and deadlines would run out as the recording ages."""
    age = timedelta(weeks=(datetime.now(UTC) - made_at).days // 7)
    columns = database.execute(
        "SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = 'public'"
        " AND data_type IN ('date', 'timestamp with time zone')"
    )
    for table, column in columns.fetchall():
        database.execute(
            SQL("UPDATE {0} SET {1} = {1} + %s").format(*map(Identifier, (table, column))), [age]
        )


@pytest.fixture(scope="module")
def returning(site, record):
    """Someone who comes back in the browser that they used before."""
    return {name: Visitor(site.url, cookies) for name, cookies in record["cookies"].items()}


@pytest.fixture
def stranger(site):
    return Visitor(site.url)


# These come first, since the later ones play on.


def test_reports_give_the_same_figures(record, returning):
    teacher = returning["Ms Okafor"]
    for report, before in record["reports"].items():
        assert "Zoë Ray" in teacher.get(report).text
        assert figures.of_report(teacher, report) == before
        teacher.get(f"{report}lab-pack/")
    assert figures.of_class(teacher, record["class"]["path"]) == record["class"]["figures"]


def test_finished_rounds_keep_their_scores(record, returning, stranger):
    for name, attempt, before in record["finished"]:
        assert figures.of_attempt(returning[name], attempt) == before
        assert f"{before['score']:.2f}" in returning[name].get(f"/rounds/{attempt}/?open=science").text
        assert attempt in returning[name].get("/me/").text
    assert "Ada" in stranger.get("/leaderboard/").text
    room = record["friends_room"]
    assert figures.of_standings(returning["guest"], room["code"]) == room["standings"]


def test_the_cluster_is_kept_where_the_release_kept_it(site, record):
    assert set(record["cluster_layout"]) <= {
        each.name for each in (site.data_directory / "postgres").iterdir()
    }


def test_the_database_is_saved_before_it_is_migrated(site, release):
    migrated = "Updating the database" in site.output
    assert migrated or release.name != "ec36681"
    assert len(list(site.data_directory.glob("backups/*.zip"))) == migrated


def test_cookies_still_sign_in_with_their_roles(returning):
    assert "Ada" in returning["Ada"].get("/account/").text
    assert "Year 9" in returning["Ms Okafor"].get("/teach/").text
    assert "Ms Okafor" in returning["Otto"].get("/admin/accounts/player/").text
    for pupil in ("Zoë Ray", "linked"):
        assert "Year 9" in returning[pupil].get("/my-class/").text


def test_the_open_round_plays_on(record, returning):
    guest, attempt = returning["guest"], record["open_round"]["attempt"]
    assert figures.of_attempt(guest, attempt) == record["open_round"]["figures"]
    score = guest.play()["score"]
    assert f"{score:.2f}" in guest.get(f"/rounds/{attempt}/?open=science").text


def test_the_challenge_link_is_still_answered_and_open(record, returning, stranger):
    assert "Ada" in returning["guest"].get(record["challenge"]).text
    snapshot = stranger.resume(stranger.start(record["challenge"]))
    assert (snapshot["opponent"], snapshot["lead_in"]) == ("Ada", record["finished"][0][2]["lead_in"])


def test_the_lesson_in_progress_goes_on(record, returning, stranger):
    lesson = record["live_lesson"]
    pupil, teacher = returning[lesson["pupil"]], returning["Ms Okafor"]
    assert len(pupil.resume(pupil.watch(lesson["code"])["you"]["attempt"])["turns"]) == 25
    assert len(pupil.play()["turns"]) == 30
    stranger.get(lesson["projector"])
    teacher.get(lesson["console"])
    teacher.post(f"{lesson['console']}end/")
    wait_until(lambda: pupil.watch(lesson["code"])["phase"] == "ended", "the pupil is told")


def test_a_printed_card_resumes_its_pupils_homework(record, stranger):
    homework = record["homework"]
    assert "Year 9" in stranger.post(f"/card/{record['cards'][homework['unfinished_by']]}/").text
    stranger.get(homework["link"])
    assert stranger.start(f"{homework['link']}1/play/") == homework["attempt"]
    assert len(stranger.resume()["turns"]) == 20
    assert len(stranger.play()["turns"]) == 30


def test_cards_print_as_before_and_the_class_link_opens(record, returning, stranger):
    sheet = returning["Ms Okafor"].get(f"{record['class']['path']}cards/").text
    for code in record["cards"].values():
        assert f"{code[:5]} {code[5:]}" in sheet
    assert "Year 9" in stranger.get(record["class_link"]).text


def test_the_import_plays(record, returning):
    teacher, pupil = returning["Ms Okafor"], returning["linked"]
    class_id = record["class"]["path"].split("/")[2]
    assert "Die Fähre" in teacher.get(record["import"]).text
    plan = teacher.post(f"{record['import']}plan/", plan="own", school_class=class_id).url.path
    deadline = (datetime.now(UTC) + timedelta(days=2)).strftime("%Y-%m-%dT%H:%M")
    homework = teacher.post(f"{plan}homework/", deadline=deadline).url.path
    pupil.start(f"{homework}1/play/")
    snapshot = pupil.play(until=5)
    assert (snapshot["language"], len(snapshot["turns"])) == ("de", 5)


def test_the_site_gains_the_originals_and_grades_what_it_had(site, stranger):
    assert stranger.resume(stranger.start("/play/"))["model_written"]
    wait_until(lambda: "/originals/ru/play/" in stranger.get("/texts/").text, "every language has originals")
    assert "/classics/en/play/" in stranger.get("/texts/").text
    assert stranger.resume(stranger.start("/texts/shelves/originals/ru/play/"))["opponent"] == "Morse"
    with site.connect() as database:
        waiting = "SELECT FROM corpora_corpus WHERE needs_grading"
        wait_until(lambda: not database.execute(waiting).rowcount, "the passages are graded")
        old = "corpora_passage JOIN corpora_corpus c ON c.id = corpus_id WHERE origin = 'starter'"
        assert database.execute(f"SELECT FROM {old} AND stands_alone").rowcount


def test_the_lab_reads_the_saved_counts(stranger):
    assert "<svg" in stranger.get("/lab/corpus/").text


def test_a_password_a_recovery_code_and_an_invitation_still_work(site, record, stranger):
    stranger.post("/sign-in/", name="Ada", password=PASSWORD)
    assert stranger.post(record["unused_invitation"]).url.path == "/teach/"
    recovering = Visitor(site.url)
    recovering.post(
        "/sign-in/recover/", name="Ada", code=record["recovery_code"], new_password="gull boat tide"
    )
    assert record["finished"][0][1] in recovering.get("/me/").text
