"""GPT-2's side of the lab's questions. Only its worker imports this."""

import logging
from collections.abc import Sequence

from corpora.machines.gpt2.merges import stages_of_each_word
from corpora.machines.gpt2.network import softmax
from corpora.machines.gpt2.predictor import Gpt2Predictor
from corpora.models import ModelQuestion
from corpora.next_token.actions import store_answer

logger = logging.getLogger(__name__)

MOST_TEXT_TOKENS = 64


def answer_together(questions: Sequence[ModelQuestion], predictor: Gpt2Predictor) -> None:
    """In one forward pass, which costs little more for several short texts than for one."""
    texts = {}
    for question in questions:
        tokens = predictor.tokenizer.encode(question.text)
        if len(tokens) > MOST_TEXT_TOKENS:
            refusal = f"That text is {len(tokens)} tokens long, and the limit is {MOST_TEXT_TOKENS}."
            store_answer(question, refusal=refusal)
        else:
            texts[question] = (*tokens, *question.picked)
    if not texts:
        return
    try:
        along = predictor.network.logits_along(list(texts.values()), [len(each.picked) + 1 for each in texts])
    except Exception:
        logger.exception("GPT-2 could not answer the lab")
        for question in texts:
            store_answer(question, refusal="GPT-2 could not read that just now. Try another text.")
        return
    for question, logits in zip(texts, along, strict=True):
        store_answer(
            question,
            merges=stages_of_each_word(question.text, predictor.tokenizer.merge_ranks),
            picked_chances=[float(softmax(logits[n])[token]) for n, token in enumerate(question.picked)],
            logits=logits[-1].astype("<f4").tobytes(),
        )
