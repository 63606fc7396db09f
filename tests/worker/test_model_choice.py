"""Which models a computer runs."""

import pytest

from corpora.errors import UserError
from corpora.machines.gpt2.files import MERGES
from corpora.machines.registry import LANGUAGE_MODELS
from corpora.queries import model_status, running_models
from guessgame.worker import model_choice, models

GPT2, SMOLLM2 = LANGUAGE_MODELS


@pytest.fixture
def wanted(monkeypatch):
    def wanted(named="", folder=""):
        monkeypatch.setenv("GUESSGAME_MODELS", named)
        monkeypatch.setenv("GUESSGAME_MODEL_DIR", str(folder))
        return list(model_choice.wanted_models())

    return wanted


def test_both_run_unless_some_are_named(wanted):
    assert wanted() == wanted("SmolLM2, gpt2") == [GPT2, SMOLLM2]
    assert wanted("smollm2") == [SMOLLM2]
    with pytest.raises(UserError, match=r"'gpt3'.*gpt2, smollm2"):
        wanted("gpt2,gpt3")


def test_a_given_folder_runs_the_models_that_it_has(wanted, tmp_path):
    assert wanted(folder=tmp_path / "absent") == [GPT2]
    (tmp_path / MERGES.name).write_bytes(bytes(MERGES.size))
    assert wanted(folder=tmp_path) == [GPT2]
    (tmp_path / "smollm2").mkdir()
    assert wanted(folder=tmp_path) == [GPT2, SMOLLM2]
    (tmp_path / MERGES.name).unlink()
    assert wanted(folder=tmp_path) == [SMOLLM2]


@pytest.mark.django_db
def test_a_small_container_goes_without_the_larger_model_and_says_so(monkeypatch, tmp_path, capsys):
    limit = tmp_path / "memory.max"
    monkeypatch.setattr(model_choice, "_CONTAINER_LIMITS", [limit])
    limit.write_text("max\n")
    assert model_choice.memory_bytes() > 1e9
    limit.write_text("1000000000\n")
    assert models._switch_on(LANGUAGE_MODELS) == running_models() == [GPT2]
    assert "SmolLM2 needs 3.5 GB of memory, and there is 1.0 GB here" in capsys.readouterr().out
    assert "too little memory" in model_status([SMOLLM2]).message
    assert not model_status([SMOLLM2]).is_coming
