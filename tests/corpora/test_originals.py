import re
from collections import Counter

import pytest

from corpora.grading import grade_waiting_corpora
from corpora.imports import training
from corpora.models import Corpus, Passage
from corpora.originals.load import load_originals
from corpora.originals.passages import read_originals
from corpora.queries import languages_without_originals
from corpora.text.folding import fold
from corpora.text.languages import ENGLISH, LANGUAGES
from corpora.text.overlap import ReservedPhrases
from corpora.text.passages import TEXT_SYMBOLS, TEXT_WORDS
from tests.support.shelves import old
from tests.support.world import TRAINING

every_language = pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)


@every_language
def test_the_originals_keep_their_rules(language):
    originals = read_originals(language)  # Which refuses a rude word, a foreign letter or another language.
    assert len(originals) == (300 if language is ENGLISH else 120)
    kinds = Counter(each.kind for each in originals)
    assert set(kinds) == {"story", "scene", "joke", "fact"}
    assert min(kinds.values()) >= len(originals) // 10
    starts = Counter(tuple(fold(each.cut.lead_in, language).split()[:2]) for each in originals)
    assert max(starts.values()) <= 3, starts.most_common(3)
    phrases = ReservedPhrases()
    for each in originals:
        cut = each.cut
        assert 100 <= len(cut.lead_in) <= 180, each
        assert len(cut.text) >= TEXT_SYMBOLS and len(cut.text.split()) >= TEXT_WORDS, each
        assert not re.search(r"\d", cut.printed), each
        assert phrases.reserve(fold(cut.printed, language)), each
        names = (
            re.findall(r"(?<=[\w,] )[A-ZÀ-ÞА-ЯЁ]\w+", cut.printed_text)
            if language.capitals_mark_names
            else ()
        )
        assert all(name[: max(3, len(name) - 2)] in cut.lead_in for name in names), each


def test_no_english_original_shares_a_phrase_with_the_machines_training_text(starter):
    reserved = ReservedPhrases(fold(each.cut.printed, ENGLISH) for each in read_originals(ENGLISH))
    assert len(reserved.remove_from(starter.training_text)) == 1


@pytest.mark.django_db
@every_language
def test_they_load_once_and_kneser_ney_plays_each_without_having_met_it(language, monkeypatch):
    play_ngrams, played = training.play_ngrams, []

    def checked(passages, training_text, *rest):
        assert not any(each.text[:60] in training_text for each in passages)
        played.extend(passages)
        return play_ngrams(passages, training_text, *rest)

    monkeypatch.setattr(training, "play_ngrams", checked)
    monkeypatch.setattr(training, "cached_training_text", lambda: TRAINING)
    load_originals(language)
    load_originals(language)
    assert language not in languages_without_originals()
    passages = Corpus.objects.get(origin="original", shelf="originals", is_public=True).passages
    assert passages.filter(machine_plays__machine="kneser-ney").count() == passages.count() == len(played)
    pools = {"ranked": 120, "open": 120, "daily": 60} if language is ENGLISH else {"open": 120}
    assert Counter(passages.values_list("pool", flat=True)) == pools


@pytest.mark.django_db
def test_stored_passages_are_graded_again_unless_they_have_been_played():
    stale = {"difficulty": 3, "stands_alone": False, "merit": 0}
    plain = old(**stale)
    played = old(**stale, is_used=True)
    orphan = old(lead_in="“No,” he said, and he gave it back to her, as he had done before,")
    by_hand = old(lead_in="", text="to be or not", **stale)
    Corpus.objects.update(needs_grading=True)
    grade_waiting_corpora()
    grades = {pk: rest for pk, *rest in Passage.objects.values_list("pk", *stale)}
    assert grades[plain.pk][0] < 3 and grades[plain.pk][1] and grades[plain.pk][2] > 0
    assert grades[played.pk] == list(stale.values())
    assert grades[orphan.pk][1:] == [False, 0]
    assert grades[by_hand.pk][0] == 1
    assert not Corpus.objects.filter(needs_grading=True).exists()
