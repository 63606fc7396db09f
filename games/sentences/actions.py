"""Setting a sentence, starting a round on one, and removing one."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Now

from corpora.actions import request_model_play
from corpora.errors import Refusal
from corpora.set_sentences import store_sentence
from corpora.text.languages import Language
from corpora.text.passages import CutPassage
from games.accounts.models import Player
from games.models import Attempt, Sentence
from games.play.actions.exposure import expose
from games.play.actions.starting import begin, create_round
from games.play.queries.attempts import open_contested_attempt
from games.play.queries.rounds import points_of
from games.rules.registry import DEFAULT_MODE
from games.sentences.queries import attempt_at
from games.shared.locks import lock_all, locked, locking

SENTENCES_AN_HOUR = 10  # For one author.
SENTENCES_A_MINUTE = 64  # For the site, since anyone can become a new guest. Two classes, all at once.


@transaction.atomic
def set_sentence(author: Player, cut: CutPassage, language: Language) -> Sentence:
    locked(Player, author.pk)
    # Whatever the text, or the refusal would confirm a guess at it.
    if open_contested_attempt(author.pk):
        raise Refusal("Finish your open round first, since the machines play whatever you set.")
    if author.sentences.filter(set_at__gt=Now() - timedelta(hours=1)).count() >= SENTENCES_AN_HOUR:
        raise Refusal("You can set {most} sentences an hour. Try again later.", most=SENTENCES_AN_HOUR)
    if Sentence.objects.filter(set_at__gt=Now() - timedelta(minutes=1)).count() >= SENTENCES_A_MINUTE:
        raise Refusal("Many people are setting sentences just now. Try again in a minute.")
    passage = store_sentence(cut, language)
    request_model_play(passage)
    return Sentence.objects.create(author=author, passage=passage)


@transaction.atomic
def start_or_resume_sentence(player: Player, sentence: Sentence) -> Attempt:
    sentence = locked(Sentence, sentence.pk)
    if sentence.passage is None:
        raise Refusal("That sentence has been removed.")
    if sentence.author_id == player.pk:
        raise Refusal("You set this sentence, so it is for others to guess.")
    if attempt := attempt_at(sentence, player.pk):
        return attempt
    round_ = create_round(sentence.passage, DEFAULT_MODE, len(sentence.passage.text))
    # Its author may have told them. What is not a first sight is in no estimate, and is nobody's ghost.
    expose([player.pk], [round_.passage_id])
    attempt = Attempt(round=round_, player=player, sentence=sentence)
    begin(round_, [attempt])
    return attempt


@transaction.atomic
def remove_sentences(sentences: QuerySet[Sentence]) -> None:
    """The rounds go too, since their guesses spell the text. Each one's address keeps its points."""
    for sentence in locking(Sentence.objects.filter(pk__in=sentences.values("pk")).exclude(passage=None)):
        lock_all(sentence.attempts.all(), against_new_references=True)
        sentence.last_points = {
            str(attempt.pk): points_of(attempt) if attempt.closed_at and not attempt.is_skipped else None
            for attempt in sentence.attempts.select_related("round__passage__corpus")
        }
        sentence.save(update_fields=["last_points"])
        if passage := sentence.passage:
            passage.rounds.all().delete()
            passage.delete()
