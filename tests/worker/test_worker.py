"""The real server, worker and weights, on the test database and a few passages."""

import os
import subprocess

import httpx
import psutil
import pytest
from django.db import connection
from procrastinate.contrib.django.models import ProcrastinateJob

from corpora.actions import request_model_play
from corpora.machines.registry import MACHINES, NGRAMS
from corpora.models import Corpus, MachinePlay, ModelWorker, Passage
from corpora.queries import model_status, symbol_forecasts_for, word_forecasts_for
from corpora.text.languages import ENGLISH, GERMAN, LANGUAGES
from tests.setup.processes import has_ended, needs_posix
from tests.setup.warming import warmed
from tests.support.live_site import GUESSGAME, LiveSite, wait_until
from tests.worker.hub import Hub

pytestmark = pytest.mark.django_db(transaction=True)

LEAD_IN = "It was getting late, and the children were tired, so we"
TEXT = "turned back towards the house and went to bed without a word"


@pytest.fixture
def add_passage():
    corpus = Corpus.objects.create(slug="tales", language="en", origin="starter", is_public=True)
    # Empty, or the server would load the originals, and the model would play those first.
    Corpus.objects.bulk_create(Corpus(slug=code, language=code, origin="original") for code in LANGUAGES)

    def add(pool):
        passage = Passage.objects.create(corpus=corpus, pool=pool, difficulty=1, lead_in=LEAD_IN, text=TEXT)
        # Empty plays, so that the scheduler has no n-grams to catch up and any forecast is the model's.
        MachinePlay.objects.bulk_create(MachinePlay(passage=passage, machine=each.key) for each in NGRAMS)
        return passage

    return add


@pytest.fixture
def data_directory(tmp_path, live_site):
    return warmed(tmp_path, live_site)


@pytest.fixture
def hub(gpt2_folder):
    with Hub(gpt2_folder) as hub:
        yield hub


@pytest.fixture
def environment(cluster_url, hub):
    database_url = cluster_url.rpartition("/")[0] + "/" + connection.settings_dict["NAME"]
    return {
        "DATABASE_URL": database_url,
        "HF_ENDPOINT": hub.url,
        "GUESSGAME_MODELS": "gpt2",
        "NO_PROXY": "127.0.0.1",
        "no_proxy": "127.0.0.1",
    }


def wait_for_status(words):
    wait_until(lambda: words in model_status().message, f"players are told {words!r}")


def wait_for_play(passage):
    wait_until(lambda: "gpt2" in symbol_forecasts_for(passage), "GPT-2 has played")


def model_jobs():
    return ProcrastinateJob.objects.filter(queue_name="model")


def model_workers_of(process):
    children = psutil.Process(process.pid).children()
    return [child for child in children if "models" in child.cmdline()]


def worker_of(process):
    [worker] = model_workers_of(process)
    return worker


def is_playable(site):
    return httpx.get(f"{site.url}/healthz", trust_env=False, timeout=60).status_code == 200


def test_offline_or_after_a_broken_download_it_says_why_and_recovers(add_passage, environment, hub, tmp_path):
    passage = add_passage("ranked")
    with LiveSite(tmp_path, model=True, environment=environment) as site:
        site.start()
        wait_for_status("lack of internet")
        wait_until(lambda: "may be offline" in site.output, "the operator is told")
        assert is_playable(site)

        hub.damages_files = True
        hub.open()
        wait_for_status("download failed")
        hub.damages_files = False
        wait_until(lambda: "is damaged" in site.output, "the operator is told")

        wait_until(lambda: ModelWorker.objects.get().percent >= 10, "the download is under way")
        wait_until(lambda: "% of 550 MB" in site.output, "the terminal shows progress")
        assert "% so far" in model_status().message
        assert is_playable(site)

        hub.may_finish_weights.set()
        wait_for_play(passage)
        assert "Traceback" not in site.output
    (tmp_path / "models" / "gpt2" / "model.safetensors").unlink()  # pytest keeps its folders for a while.


@needs_posix
def test_it_plays_on_request_survives_a_kill_in_mid_job_idles_and_dies_with_the_server(
    add_passage, environment, gpt2_folder, data_directory
):
    environment["GUESSGAME_MODEL_DIR"] = str(gpt2_folder)
    wanted, unwanted = add_passage("daily"), add_passage("daily")
    with LiveSite(data_directory, model=True, environment=environment) as site:
        site.start()
        wait_for_status("playing")
        wait_until(lambda: not model_jobs().exists(), "it has found nothing to do")

        request_model_play(wanted)
        wait_until(model_jobs().filter(status="doing").exists, "the job is under way")
        worker_of(site.process).kill()
        wait_for_status("stopped")
        assert not symbol_forecasts_for(wanted)
        assert is_playable(site)

        wait_for_play(wanted)
        symbols = symbol_forecasts_for(wanted)["gpt2"].unpack(ENGLISH.alphabet)
        assert sum(forecast.rank == 1 for forecast in symbols) > len(TEXT) / 2
        assert len(word_forecasts_for(wanted)["gpt2"]) == 12
        assert "was killed by signal 9" in site.output

        wait_until(lambda: not model_jobs().exists(), "the queue is empty")
        worker = worker_of(site.process)
        assert worker.cpu_percent(interval=1) < 10
        assert worker.nice() > psutil.Process(site.process.pid).nice()
        assert worker.memory_info().rss < 1.5e9
        assert not symbol_forecasts_for(unwanted)

        site.kill()
        wait_until(lambda: has_ended(worker), "the worker has ended")


@needs_posix
def test_with_no_model_there_is_no_worker_until_one_is_run_apart(
    add_passage, environment, gpt2_folder, data_directory
):
    passage = add_passage("open")
    with LiveSite(data_directory, environment=environment) as site:
        site.start()
        assert not (data_directory / "postgres").exists()  # It was given DATABASE_URL.
        assert not model_workers_of(site.process)
        assert not model_status().is_coming

        environment["GUESSGAME_MODEL_DIR"] = str(gpt2_folder)
        with subprocess.Popen([*GUESSGAME, "worker"], env=os.environ | environment) as command:
            try:
                wait_for_play(passage)
                assert model_status().is_coming
                worker = worker_of(command)
            finally:
                command.terminate()
        assert command.returncode == 0
        assert has_ended(worker)
        assert "switched off" in model_status().message


@needs_posix
def test_each_model_plays_without_waiting_for_the_other_and_the_lab_shows_both(
    add_passage, environment, gpt2_folder, smollm2_folder, data_directory
):
    given = data_directory / "given"
    given.mkdir()
    (given / "smollm2").symlink_to(smollm2_folder)
    environment |= {"GUESSGAME_MODELS": "gpt2, smollm2", "GUESSGAME_MODEL_DIR": str(given)}
    german = Corpus.objects.get(slug="de").passages.create(
        lead_in="Es war einmal ein König, der hatte drei", text="töchter", difficulty=1
    )
    request_model_play(german)
    with LiveSite(data_directory, model=True, environment=environment) as site:
        site.start()
        wait_until(lambda: symbol_forecasts_for(german), "SmolLM2 has played")
        forecasts = symbol_forecasts_for(german)["smollm2"].unpack(GERMAN.alphabet)
        assert [forecast.rank for forecast in forecasts[-3:]] == [1, 1, 1]
        assert "absent or damaged" in model_status([MACHINES["gpt2"]]).message

        (given / "gpt2").symlink_to(gpt2_folder)

        def seat():
            return httpx.get(f"{site.url}/lab/next-word/?model=both&text=Once upon a", trust_env=False).text

        wait_until(lambda: seat().count("Once%20upon%20a%20time") == 2, "both expect “time”")
        assert list(symbol_forecasts_for(german)) == ["smollm2"]
        assert worker_of(site.process).memory_info().rss < 2.5e9
