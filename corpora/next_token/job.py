"""The models' side of the lab's questions. Only their worker imports this."""

import logging
import threading
from collections.abc import Sequence

from corpora.job_queue import Queue, job
from corpora.machines.entropy import softmax
from corpora.machines.interface import ModelPredictor
from corpora.machines.kinds import LanguageModel
from corpora.marks import translatable
from corpora.model_play.job import LOADED
from corpora.models import ModelQuestion
from corpora.next_token.actions import MOST_TEXT_TOKENS, forget_old_questions, store_answer
from corpora.next_token.queries import waiting_questions

logger = logging.getLogger(__name__)

_QUESTIONS_A_PASS = 12
_answering = threading.Lock()


def give_way_to_questions() -> None:
    """The scoring of passages calls this between forward passes."""
    with _answering:
        pass


@job(queue=Queue.LAB, as_long_as=lambda: any(waiting_questions(model, 1) for model in list(LOADED)))
def answer_questions() -> None:
    # Let go after each pass, so that a busy lab slows the scoring and never stops it.
    for model, predictor in list(LOADED.items()):
        with _answering:
            answer_together(waiting_questions(model, _QUESTIONS_A_PASS), model, predictor)
    forget_old_questions()


def answer_together(
    questions: Sequence[ModelQuestion], model: LanguageModel, predictor: ModelPredictor
) -> None:
    """In one forward pass, which costs little more for several short texts than for one.

    A refusal is stored as a mark. The page that shows it fills in `most` and `name`.
    """
    texts = {}
    for question in questions:
        tokens = predictor.encode(question.text)
        if len(tokens) > MOST_TEXT_TOKENS:
            refusal = translatable("That text has too many tokens: the limit is {most}.")
            store_answer(question, refusal=refusal)
        else:
            texts[question] = (*tokens, *question.picked)
    if not texts:
        return
    try:
        along = predictor.logits_along(list(texts.values()), [len(each.picked) + 1 for each in texts])
    except Exception:
        logger.exception("%s could not answer the lab", model.name)
        refusal = translatable("{name} could not read that just now. Try another text.")
        for question in texts:
            store_answer(question, refusal=refusal)
        return
    for question, logits in zip(texts, along, strict=True):
        store_answer(
            question,
            merges=predictor.merge_stages(question.text),
            picked_chances=[float(softmax(logits[n])[token]) for n, token in enumerate(question.picked)],
            logits=logits[-1].astype("<f4").tobytes(),
        )
