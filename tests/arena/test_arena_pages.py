"""An arena as its teacher and students meet it. The protocol has tests of its own."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook

from corpora.actions import delete_corpus
from corpora.errors import Refusal
from corpora.models import Corpus, Passage
from corpora.queries import open_passages
from corpora.text.overlap import ReservedPhrases
from games.accounts.enrolling import merge_pupils
from games.accounts.tokens import token_hash
from games.arena.queries.board import board_of
from games.arena.queries.passages import run_passages, training_text, wording
from games.classroom.actions.classes import add_pupils, issue_card, relabel
from games.classroom.actions.deleting import delete_class, erase_pupils
from games.classroom.actions.pupils import remove_pupils
from games.classroom.queries.plans import fresh_passage
from games.models import Arena, Attempt, Entry, Rating, Run
from games.people.actions.merging import delete_own_data
from games.people.personal_data import personal_data
from tests.support.arena import arena_for, pass_deadline, private_text, store_run
from tests.support.school import open_lesson, race, use_card
from tests.support.teacher import Teacher, in_days, submit
from tests.support.world import Visitor


@pytest.fixture(autouse=True)
def machines_text(monkeypatch):
    """Stands in for the starter books, which take seconds to read through."""
    words = ["what the machines have read"]
    monkeypatch.setattr("games.arena.queries.passages.cached_training_text", lambda: " ".join(words))
    return words


@pytest.fixture
def teacher():
    return Teacher("Ms Moore")


@pytest.fixture
def pupils(teacher):
    return add_pupils(teacher.school_class, ["Ann Lee", "Bo Khan", "Cy Ray"], ["007", "008", "009"])


@pytest.fixture
def arena(teacher):
    return arena_for(teacher.school_class)


def test_final_passages_share_no_wording_with_anything_shown(teacher, machines_text):
    text = private_text(teacher.player, 40)
    passages = list(text.passages.order_by("pk"))
    Passage.objects.filter(pk__in=[each.pk for each in passages[:7]]).update(is_used=True)
    machines_text += [each.text[:60] for each in passages[7:14]]
    quoting = Corpus.objects.create(slug="quoting", title="Quoting", language="en", is_public=True)
    for each in passages[14:21]:
        quoting.passages.create(lead_in=each.text[:60].upper(), difficulty=1)
    Passage.objects.filter(pk=passages[21].pk).update(lead_in=passages[22].text[:60])

    arena = arena_for(teacher.school_class, text)

    final = run_passages(arena.pk, is_final=True)
    assert set(final) == set(passages[23:])
    assert not set(final) & set(open_passages(text))
    assert not [each for each in final if each.text[:60] in teacher.page(text.get_absolute_url())]
    played = [*final, *run_passages(arena.pk, is_final=False)]
    training = training_text(arena)
    assert len(training) > 1000
    assert not any(map(ReservedPhrases(wording(each, "en") for each in played).is_in, training.splitlines()))


def test_a_second_arena_keeps_its_final_clear_of_the_firsts_training_text(teacher):
    text = private_text(teacher.player, 60)
    first, second = (arena_for(teacher.school_class, text) for _ in range(2))
    secret = ReservedPhrases(wording(each, "en") for each in run_passages(second.pk, is_final=True))
    assert not secret.is_in(training_text(first))
    with pytest.raises(Refusal, match="nobody has been shown"):
        arena_for(teacher.school_class, text)


def test_a_plan_draws_what_the_arena_has_not_handed_out(teacher, arena):
    plan = teacher.player.plans.create(school_class=teacher.school_class, title="Entropy")
    stage = plan.stages.create(number=1, mode="letters", corpus=arena.corpus)
    assert not [passage for _ in range(5) if (passage := fresh_passage(stage)).arena_places.exists()]


def test_the_form_refuses_a_short_text_and_anothers_text(teacher):
    def opened(corpus):
        form = {"title": "Week 3", "deadline": in_days(7), "corpus": corpus.pk}
        return submit(teacher, "new-arena", teacher.school_class.pk, **form).text

    assert "needs 20 free passages. It has 19." in opened(private_text(teacher.player, 19))
    assert "valid choice" in opened(private_text(Teacher("Mr Other").player, 20, "theirs"))
    assert not Arena.objects.exists()
    assert "the same 10 final passages" in opened(private_text(teacher.player, 20, "enough"))


def test_a_token_is_shown_once_and_a_new_one_or_a_new_card_stops_it(arena, pupils):
    ann = use_card(pupils[0])
    assert arena.get_absolute_url() in ann.page("/my-class/")
    first, second = (
        re.search(r'id="token">(.*?)<', submit(ann, "arena-token", arena.pk).text)[1] for _ in "12"
    )
    assert first != second and Entry.objects.get().token_hash == token_hash(second)
    assert second not in ann.page(arena.get_absolute_url())
    issue_card(pupils[0])
    assert Entry.objects.get().token_hash is None


def test_the_board_and_workbook_place_only_finished_finals(teacher, arena, pupils):
    (
        store_run(arena, pupils[0]),
        store_run(arena, pupils[1], 0.5),
        store_run(arena, pupils[2], 0.99, passages=11),
    )
    store_run(arena, pupils[0], 0.9, is_final=False)
    ann = use_card(pupils[0])
    race(open_lesson(teacher.school_class, ann), ann)

    board = board_of(arena)
    assert [(row.member.label, row.place) for row in board.programs] == [("Bo Khan", 1), ("Ann Lee", 2)]
    assert {row.machine.key for row in board.rows if row.machine} == {"morse", "markov", "kneser-ney"}
    assert board.by_hand_elsewhere[:2] == (30, pytest.approx(0.5146, abs=1e-3))
    page = ann.page(arena.get_absolute_url())
    broken_off = use_card(pupils[2]).page(arena.get_absolute_url())
    assert "Unfinished, at 1,100 symbols" in broken_off and "--final" in broken_off
    assert "Your final run is in" in page and "--final" not in page
    assert "4.755" in page and "On other passages" in page
    assert "Bo Khan" not in page + ann.page(f"{arena.get_absolute_url()}?labels")
    book = load_workbook(BytesIO(teacher.http.get(f"/arenas/{arena.pk}/results.xlsx").content))
    rows = [(*row[2:5], *row[6:8]) for row in book["Entries"].iter_rows(min_row=2, values_only=True)]
    assert rows == [
        ("007", 2, "finished", 1200, pytest.approx(4.755, abs=1e-3)),
        ("008", 1, "finished", 1200, 1),
        ("009", None, "unfinished", 1100, None),
    ]


def test_a_classmate_plays_a_program_unranked_after_the_deadline_which_then_stays(teacher, arena, pupils):
    run, ann = store_run(arena, pupils[1], 0.5), use_card(pupils[0])
    Corpus.objects.update(is_public=True)
    assert "once the deadline has passed" in submit(ann, "play-program", arena.pk, run.pk).text
    pass_deadline(arena)
    assert "has moved" in submit(teacher, "arena-deadline", arena.pk, deadline=in_days(1)).text
    pass_deadline(arena)

    ann.start(f"/arenas/{arena.pk}/play/{run.pk}/")
    assert f"{pupils[1].player.name}’s program" in str(ann.heard)
    attempt = Attempt.objects.get()
    ann.finish(attempt.round.passage.text)

    attempt.refresh_from_db()
    result = ann.page(attempt.get_absolute_url())
    assert "A dead heat!" in result and "Back to the arena" in result
    assert not (attempt.ranked or attempt.sets_par or Rating.objects.exists())
    assert Visitor().http.get(f"/c/{attempt.challenge_code}/").status_code == 404
    assert board_of(arena).by_hand_here.symbols == attempt.round.length
    assert "cannot move" in submit(teacher, "arena-deadline", arena.pk, deadline=in_days(1)).text
    erase_pupils(teacher.school_class, [pupils[1].pk])
    assert not Run.objects.exists() and "’s program" not in ann.page(attempt.get_absolute_url())


def test_merged_pupils_keep_the_first_final_and_removed_ones_leave_the_board(teacher, arena, pupils):
    first = store_run(arena, pupils[1])
    store_run(arena, pupils[0], 0.9), store_run(arena, pupils[2], 0.5)
    merge_pupils(pupils[0], pupils[1])
    remove_pupils(teacher.school_class, {pupils[2].pk})
    for _ in ("merged", "and for good"):
        assert [(row.member.label, row.run_id) for row in board_of(arena).programs] == [("Ann Lee", first.pk)]
        issue_card(pupils[0])


def test_a_student_exports_their_runs_and_leaves_them_with_the_teacher(arena, pupils):
    store_run(arena, pupils[0], 0.5)
    relabel(pupils[0], "", "")
    (entry,) = personal_data(pupils[0].player)["arena_entries"]
    assert [(run["final"], run["cross_entropy"]) for run in entry["runs"]] == [(True, 1)]
    delete_own_data(pupils[0].player)
    assert len(board_of(arena).programs) == 1


def test_results_outlive_the_text_and_a_deleted_class_gives_its_passages_back(teacher, arena, pupils):
    store_run(arena, pupils[0])
    delete_corpus(arena.corpus)
    page = teacher.page(arena.get_absolute_url())
    assert "has been deleted" in page and "4.755" in page and "Kneser-Ney" in page
    everything = teacher.http.get(f"/classes/{teacher.school_class.pk}/download/").getvalue()
    assert ZipFile(BytesIO(everything)).namelist() == ["class.xlsx", "arena-1.xlsx", "guesses.csv"]
    delete_class(teacher.school_class)
    assert not Passage.objects.filter(pool="arena").exists() and not Run.objects.exists()
