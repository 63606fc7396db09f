"""The background job, on small archives from a stand-in for the download site."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from zipfile import ZIP_BZIP2

import pytest
from django.db import connection
from django.db.models import F

from corpora import ngram_play
from corpora.library.actions import forget_failures_elsewhere, want, want_nothing
from corpora.library.catalogue import entries_in
from corpora.library.job import MOST_TRIES, fetch_due_entries
from corpora.library.loading import load_entry
from corpora.library.queries import due_entries
from corpora.models import Corpus, LibraryFetch, MachinePlay, Passage
from corpora.text.folding import fold
from corpora.text.languages import ENGLISH
from corpora.text.overlap import ReservedPhrases
from tests.support.library import stories, zipped
from tests.support.live_site import free_port

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("small_library")]

TALES = stories(ENGLISH, slice(0, 40))


def start_and_fetch():
    """What a server does."""
    forget_failures_elsewhere()
    want(entries_in("en"))
    fetch_due_entries()


def loaded():
    return set(Corpus.objects.values_list("slug", flat=True))


def pass_minutes(minutes):
    LibraryFetch.objects.update(failed_at=F("failed_at") - timedelta(minutes=minutes))


def test_english_is_fetched_once_with_its_credits_and_no_wording_twice(mirror, capsys):
    start_and_fetch()
    start_and_fetch()
    assert mirror.asked == [f"/someone/{name}/archive/{'0' * 40}.zip" for name in ("tales", "yarns")]
    assert loaded() == {"tales", "yarns"} and not LibraryFetch.objects.exists()
    assert (
        f"{Passage.objects.filter(corpus__slug='yarns').count()} passages from yarns"
        in capsys.readouterr().out
    )
    reserved = ReservedPhrases()
    for passage in Passage.objects.all():
        assert reserved.reserve(fold(f"{passage.lead_in} {passage.printed_text}", ENGLISH))
        assert (passage.author[:7], passage.source, passage.licence) == ("Writer ", "A Publisher", "CC BY")
        assert passage.corpus.is_public and passage.corpus.shelf == "stories"
    assert set(Passage.objects.values_list("pool", flat=True)) == {"ranked", "daily", "open"}


@pytest.mark.parametrize("name", ["tales", "maerchen"])
def test_kneser_ney_plays_every_passage_and_was_not_trained_on_it(name, small_library, monkeypatch):
    def play_unmet(passages, training_text, *arguments):
        assert len(training_text) > 15_000
        assert not [each for each in passages if each.text[:60] in training_text]
        return ngram_play.play_ngrams(passages, training_text, *arguments)

    monkeypatch.setattr("corpora.imports.training.play_ngrams", play_unmet)
    assert load_entry(small_library[name]) == MachinePlay.objects.filter(machine="kneser-ney").count() > 5


def _altered():
    path, content = next(iter(TALES.items()))
    return zipped(TALES | {path: content.replace(b"e", b"a", 1)})


@pytest.mark.parametrize(
    ("archive", "length", "reason"),
    [
        (_altered, None, "altered"),
        (lambda: zipped(TALES | {"en/9999_more.md": b"More."}), None, "altered"),
        (lambda: zipped(dict(list(TALES.items())[1:])), None, "altered"),
        (lambda: zipped(TALES)[:-500], None, "damaged"),
        (lambda: zipped(TALES, ZIP_BZIP2), None, "damaged"),
        (lambda: b"<h1>Sign in to the school network</h1>", None, "no zip file"),
        (lambda: zipped(TALES), 1_000_000, "broke off"),
        (lambda: zipped(TALES), 10**10, "far larger"),
        (lambda: bytes(15_000_000), None, "far larger"),
        (lambda: zipped({"en/0001_large.md": bytes(21_000_000)}), None, "unpacks to far more"),
    ],
)
def test_a_bad_download_stores_nothing_and_says_why_in_one_line(
    archive, length, reason, small_library, mirror, capsys
):
    mirror.archives["tales"], mirror.length = archive(), length
    want([small_library["tales"]])
    fetch_due_entries()
    (line,) = capsys.readouterr().err.splitlines()
    assert "tales" in line and reason in line
    assert not loaded()


def test_a_failure_holds_up_no_other_and_waits_an_hour_however_often_the_server_starts(mirror, capsys):
    archive = mirror.archives.pop("tales")
    start_and_fetch()
    assert loaded() == {"yarns"} and "HTTP 404" in capsys.readouterr().err
    mirror.archives["tales"] = archive
    pass_minutes(59)
    want_nothing()
    start_and_fetch()
    assert len(mirror.asked) == 2
    pass_minutes(2)
    fetch_due_entries()
    assert loaded() == {"tales", "yarns"}


@pytest.mark.parametrize("address", ["http://127.0.0.1:{port}", "no address"])
def test_offline_is_one_line_and_a_folder_is_then_read_at_once(
    address, mirror, monkeypatch, tmp_path, capsys
):
    monkeypatch.setenv("GUESSGAME_LIBRARY_URL", address.format(port=free_port()))
    start_and_fetch()
    start_and_fetch()
    (line,) = capsys.readouterr().err.splitlines()
    assert "tales, yarns" in line

    monkeypatch.setenv("GUESSGAME_LIBRARY_URL", mirror.url)
    monkeypatch.setenv("GUESSGAME_LIBRARY_DIR", str(tmp_path))
    for name, expected in (("tales", {"tales"}), ("yarns", {"tales", "yarns"})):
        (tmp_path / f"{name}.zip").write_bytes(mirror.archives[name])
        start_and_fetch()
        assert loaded() == expected
    assert not mirror.asked


def test_without_the_library_nothing_is_due():
    want(entries_in("en"))
    want_nothing()
    assert not due_entries()


def test_a_load_that_is_stopped_leaves_nothing_and_is_resumed_but_not_for_ever(mirror, monkeypatch):
    def stop(*arguments, **options):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(MachinePlay.objects, "bulk_create", stop)
        for _ in range(MOST_TRIES):
            with pytest.raises(KeyboardInterrupt):
                start_and_fetch()
            assert not loaded() and not Passage.objects.exists()
    start_and_fetch()
    assert loaded() == {"yarns"}
    pass_minutes(61)
    fetch_due_entries()
    assert loaded() == {"tales", "yarns"}


def test_an_unforeseen_error_is_logged_and_waits_like_any_failure(monkeypatch, caplog):
    monkeypatch.setattr("corpora.library.loading.choose", lambda *arguments: 1 / 0)
    start_and_fetch()
    assert "ZeroDivisionError" in caplog.text and not due_entries()


def test_a_text_that_the_site_has_under_another_name_is_not_shown_empty(small_library):
    load_entry(small_library["tales"])
    assert load_entry(replace(small_library["tales"], slug="again")) == 0
    assert not Corpus.objects.get(slug="again").is_public


@pytest.mark.django_db(transaction=True)
def test_two_loads_at_once_fetch_and_store_one_copy(small_library, mirror):
    def load(entry):
        try:
            return load_entry(entry)
        finally:
            connection.close()

    with ThreadPoolExecutor() as threads:
        outcomes = set(threads.map(load, [small_library["tales"]] * 2))
    assert outcomes == {None, Passage.objects.count()} and len(mirror.asked) == 1
