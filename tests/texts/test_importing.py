import json
from datetime import timedelta

import pytest
from django.utils import timezone

from corpora.imports import training
from corpora.imports.actions import begin_next_try
from corpora.machines.registry import MACHINES
from corpora.models import Corpus, Import, Passage
from corpora.queries import corpora_for_teacher, requested_batch
from corpora.reading.refusal import MAX_FILE_BYTES
from corpora.text.languages import LANGUAGES
from corpora.text.passage_file import read_passages
from games.classroom.actions.deleting import delete_with_classes
from games.classroom.actions.lessons import open_lesson
from games.models import Attempt, Plan, PlannedRound, Rating
from games.play.queries.passages import practice_passage
from guessgame.cli.main import main
from tests.support.teacher import ROUND, Teacher, submit
from tests.support.world import LEAD_IN, TEXT, TRAINING, make_passage, store_play
from tests.texts.importing import GERMAN, GERMAN_FILE, import_german, outcome, save_draft, send


def machines_of(corpus):
    return set(corpus.passages.values_list("machine_plays__machine", flat=True))


def write(teacher, **form):
    outcome(teacher, teacher.http.post("/texts/write/", form).url)
    return save_draft(teacher)


def homework_on(teacher, corpus):
    submit(teacher, "plan-from-text", corpus.slug, plan="own")
    return teacher.set_homework(Plan.objects.latest("pk"))


def test_a_text_is_previewed_and_can_be_used_only_once_saved(teacher):
    preview = outcome(teacher, send(teacher, GERMAN.encode()))
    assert "What was left out" in preview
    assert "Kneser-Ney needs 20,000" in preview
    assert not corpora_for_teacher(teacher.player.pk).exists()
    corpus = save_draft(teacher)
    assert list(corpora_for_teacher(teacher.player.pk)) == [corpus]
    assert set(corpus.passages.values_list("pool", "author")) == {("open", "Niemand")}
    assert machines_of(corpus) == {"morse", "markov"}
    assert not Import.objects.exists()


def test_the_same_text_again_adds_nothing_but_another_teacher_gets_their_own(teacher):
    size = import_german(teacher).passages.count()
    again = outcome(teacher, send(teacher, GERMAN.replace("\n", "\r\n").encode("cp1252")))
    assert "imported already" in again
    assert Passage.objects.count() == size
    assert import_german(Teacher("Mr Weber")).passages.count() == size


def test_a_refusal_names_its_cause_and_stores_nothing(teacher):
    assert "German" in outcome(teacher, send(teacher, GERMAN.encode(), "fr")).partition("<h1>")[0]
    too_large = teacher.http.post("/texts/import/", CONTENT_LENGTH=str(2 * MAX_FILE_BYTES))
    assert (too_large.status_code, "over the limit" in too_large.text) == (413, True)
    assert "Upload it as a file" in submit(teacher, "new-import", language="de", pasted="ä" * 2_000_000).text
    assert not Corpus.objects.exists()
    assert not Import.objects.exists()


def test_an_import_cut_short_is_tried_again_and_then_explained(teacher):
    address = send(teacher, GERMAN.encode())
    begin_next_try(), begin_next_try()
    Import.objects.update(progressed_at=timezone.now() - timedelta(hours=1))
    assert "not reading imports" in teacher.page(address)
    assert "stopped twice" in outcome(teacher, address)

    address = send(teacher, GERMAN.encode())
    begin_next_try()
    assert "This is a preview" in outcome(teacher, address)


def test_an_english_passage_has_every_machine_and_nobody_else_draws_it(teacher, ada, monkeypatch):
    monkeypatch.setattr(training, "cached_training_text", lambda: TRAINING)
    corpus = write(teacher, language="en", lead_in=LEAD_IN, text=TEXT)
    assert machines_of(corpus) == {"morse", "markov", "kneser-ney", "zipf", "jelinek"}
    assert practice_passage(teacher.player.pk, "en") is None
    assert requested_batch(MACHINES["gpt2"]) == []
    assert not corpora_for_teacher(Teacher("Mr Weber").player.pk).exists()
    assert corpus.title not in ada.page("/texts/")
    homework_on(teacher, corpus)
    assert requested_batch(MACHINES["gpt2"]) == list(corpus.passages.all())


def test_a_short_german_passage_is_played_against_letter_frequencies_alone(teacher, ada):
    corpus = write(teacher, language="de", lead_in="Am Ende des Briefes stehen", text="viele schöne Grüße.")
    room = homework_on(teacher, corpus)
    submit(ada, "join-homework", room.code, name="Ada")
    ada.start(f"/h/{room.code}/1/play/")
    attempt = store_play(ada.attempt)
    assert (attempt.round.length, attempt.round.opponent) == (len("viele schöne grüße"), "morse")
    result = ada.page(attempt.get_absolute_url()).partition("<footer")[0]
    assert "Shannon 1951" not in result
    assert "too short to train these machines: Markov, Kneser-Ney" in result
    assert not [word for word in ("English", "0.6 to 1.3", "GPT-2") if word in result]
    words = ROUND | {"mode": "words", "corpus": corpus.pk}
    assert "too short to train" in submit(teacher, "add-stage", room.plan_id, **words).text


def test_a_published_text_is_played_unranked_and_its_results_outlive_it(teacher, operator, ada):
    corpus = import_german(teacher)
    first, *hidden = corpus.passages.all()
    for passage in hidden:
        submit(teacher, "hide-passage", corpus.slug, passage.pk, hide="")
    operator.post("/admin/corpora/corpus/", {"action": "publish", "_selected_action": corpus.pk})

    page = ada.page(corpus.get_absolute_url())
    assert ("CC0" in page, 'value="betty"' in page, 'value="words"' in page) == (True, True, False)
    assert first.lead_in not in page
    attempt = store_play(ada.start(f"/texts/{corpus.slug}/play/"))
    assert (attempt.round.passage, attempt.ranked) == (first, False)
    assert not Rating.objects.exists()
    assert 'class="band"' not in ada.page(attempt.get_absolute_url())

    submit(teacher, "delete-text", corpus.slug)
    assert list(corpus.passages.all()) == [first]
    assert ada.http.get(corpus.get_absolute_url()).status_code == 404
    assert Attempt.objects.get().score == attempt.score
    assert first.lead_in in ada.page(attempt.get_absolute_url())


def test_a_teachers_private_texts_go_with_their_account(teacher):
    import_german(teacher)
    delete_with_classes(teacher.player)
    assert not Passage.objects.exists()


def test_no_machine_has_learnt_the_passage_that_it_plays(monkeypatch):
    texts = [f"{word} eins zwei drei {word} vier fünf sechs {word}" for word in ("rot", "grün", "blau")]
    passages = [Passage(lead_in="also", text=text, printed_text=text) for text in texts]
    prose = " ".join(f"also {text}" for text in texts) + " und so weiter" * 8000
    learnt, play_ngrams = [], training.play_ngrams

    def noting(held_out, training_text, *others):
        learnt.append([text in training_text for text in texts])
        return play_ngrams(held_out, training_text, *others)

    monkeypatch.setattr(training, "play_ngrams", noting)
    plays = training.play_imported(passages, prose, LANGUAGES["de"], lambda step, fraction: None)
    assert learnt == [[False, True, True], [True, False, True], [True, True, False]]
    assert len(plays) == 5 * len(passages)


def test_the_preview_command_prints_what_model_score_reads(capsys, tmp_path):
    main(["corpus", "preview", str(GERMAN_FILE), "--language", "de", "--jsonl"])
    printed = capsys.readouterr().out
    assert set(json.loads(printed.splitlines()[0])) == {"lead_in", "text"}
    assert len(read_passages(printed, LANGUAGES["de"])) >= 5
    with pytest.raises(SystemExit):
        main(["corpus", "preview", str(tmp_path / "absent.txt")])
    assert "Cannot read" in capsys.readouterr().err


def test_a_lesson_planned_from_a_german_text_has_no_round_in_english(teacher):
    corpus = import_german(teacher)
    make_passage("open"), make_passage("open")
    assert submit(teacher, "plan-from-text", corpus.slug, plan="no-such").status_code == 404
    submit(teacher, "plan-from-text", corpus.slug, plan="bits")
    assert set(PlannedRound.objects.values_list("corpus", "passage__corpus__language")) == {(corpus.pk, "de")}
    assert list(teacher.http.get(corpus.get_absolute_url()).context["plans"]) == [
        "guessing",
        "bits",
        "entropy",
        "taster",
        "own",
    ]


def test_a_text_deleted_mid_lesson_is_not_replaced_by_english(teacher):
    corpus = import_german(teacher)
    make_passage("open")
    submit(teacher, "plan-from-text", corpus.slug, plan="own")
    room = open_lesson(Plan.objects.get(), rehearsal=False)
    submit(teacher, "delete-text", corpus.slug)
    refusal = submit(teacher, "console-command", room.pk, "start", stage=PlannedRound.objects.get().pk)
    assert "has been deleted" in refusal.text and not room.rounds.exists()
