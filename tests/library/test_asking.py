"""The library on the page of texts, and on the command line."""

import json
from contextlib import nullcontext

import pytest
from procrastinate.contrib.django.models import ProcrastinateJob

from corpora.library.actions import report_failure, report_progress, want
from corpora.library.catalogue import entries_in
from corpora.library.job import fetch_due_entries
from corpora.models import Corpus, LibraryFetch, Passage
from guessgame.cli.main import main
from tests.support.database import ada, committed_database  # noqa: F401
from tests.support.teacher import Teacher, submit

pytestmark = pytest.mark.usefixtures("small_library")


@pytest.fixture
def library(monkeypatch, capsys):
    """Runs `guessgame library` on the test's database, and gives its status and what it printed."""
    monkeypatch.setattr("guessgame.database.starting.django_ready", nullcontext)
    monkeypatch.setattr("guessgame.cli.serve.load_built_in_texts", lambda: None)

    def run(*arguments):
        try:
            main(["library", *arguments])
        except SystemExit as ending:
            return ending.code, "".join(capsys.readouterr())
        return 0, "".join(capsys.readouterr())

    return run


def test_a_teacher_adds_german_with_one_tap_and_anyone_can_then_play_it(ada, mirror):  # noqa: F811
    teacher = Teacher("Ms Moore")
    assert "Add German" in teacher.page("/texts/") and "Add German" not in ada.page("/texts/")
    for _ in range(2):
        page = submit(teacher, "add-library", language="de").text
        assert "Adding German texts" in page and "Add German" not in page
    assert ProcrastinateJob.objects.filter(task_name="corpora.jobs.fetch_library").count() == 1
    fetch_due_entries()
    page = submit(teacher, "add-library", language="de").text
    assert "Adding German" not in page and "Add German" not in page and len(mirror.asked) == 1
    assert "Kneser-Ney" in ada.page("/texts/maerchen/")
    assert "/rounds/" in ada.http.post("/texts/maerchen/play/", {"mode": "letters"}).url


def test_only_a_teacher_may_add_a_language_that_exists_on_a_site_with_the_library(ada, settings):  # noqa: F811
    teacher = Teacher("Ms Moore")
    assert submit(ada, "add-library", language="de").status_code == 404
    assert submit(teacher, "add-library", language="xx").status_code == 404
    settings.LIBRARY_IS_ON = False
    assert "switched the library off" in submit(teacher, "add-library", language="de").text
    assert "Add German" not in teacher.page("/texts/") and not LibraryFetch.objects.exists()


def test_the_page_follows_a_download_and_says_why_one_failed(ada, small_library):  # noqa: F811
    want(entries_in("en"))
    report_progress(small_library["tales"], LibraryFetch.State.DOWNLOADING, 40)
    for address in ("/texts/", "/texts/library/"):
        assert 'Downloading “<bdi lang="en">Tales</bdi>”: 40%' in ada.page(address)
    report_failure(entries_in("en"), "the download broke off")
    page = Teacher("Ms Moore").page("/texts/")
    assert (
        page.count("2 texts could not be added: the download broke off") == page.count("Tales · Yarns") == 1
    )
    assert "Adding English" not in page
    assert "could not be fetched" in ada.page("/texts/") and "broke off" not in ada.page("/texts/")


def test_sources_are_added_by_name_or_language_once_and_listed(library):
    status, printed = library("add", "tales", "de", "tales")
    assert status == 0 and len(printed.splitlines()) == 2
    assert "already here" in library("add", "tales")[1]
    rows = {row["name"]: row for row in json.loads(library("list", "--json")[1])}
    assert [row["state"] for row in rows.values()] == ["loaded", "absent", "loaded"]
    assert sum(row["passages"] for row in rows.values()) == Passage.objects.count()
    assert rows["tales"]["pools"]["ranked"] == Passage.objects.filter(pool="ranked").count()
    assert library("list")[1].splitlines()[2].split() == ["yarns", "en", "stories", "0", "absent"]


def test_an_unknown_name_adds_nothing_and_a_failure_stops_no_other(library, mirror):
    status, printed = library("add", "tales", "nonsense")
    assert status == 1 and "has no nonsense" in printed and not mirror.asked
    del mirror.archives["tales"]
    status, printed = library("add", "tales", "yarns")
    assert status == 1 and "HTTP 404" in printed and Corpus.objects.get().slug == "yarns"
