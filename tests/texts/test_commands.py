import json
from contextlib import nullcontext

import pytest

from corpora.models import Passage
from guessgame.cli.main import main
from tests.texts.importing import GERMAN


@pytest.fixture
def corpus(monkeypatch, capsys):
    """Runs `guessgame corpus` on the test's database, and gives what it printed."""
    monkeypatch.setattr("guessgame.database.starting.django_ready", nullcontext)
    monkeypatch.setattr("guessgame.database.starting.one_process_at_a_time", nullcontext)

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["guessgame", "corpus", *map(str, arguments)])
        main()
        return capsys.readouterr().out

    return run


def test_a_file_is_previewed_added_once_listed_and_removed(corpus, tmp_path):
    book = tmp_path / "Buch.txt"
    book.write_bytes(GERMAN.encode("utf-16"))
    previewed = [
        json.loads(line) for line in corpus("preview", book, "--language", "de", "--jsonl").splitlines()
    ]
    assert previewed and not Passage.objects.exists()
    corpus("add", book, book, "--language", "de", "--title", "Buch")
    assert sorted(Passage.objects.values_list("text", flat=True)) == sorted(
        each["text"] for each in previewed
    )
    name, language, passages, *_ = corpus("list").splitlines()[1].split()
    assert (language, passages) == ("de", str(len(previewed)))
    assert "Removed" in corpus("remove", name)
    assert len(corpus("list").splitlines()) == 1
