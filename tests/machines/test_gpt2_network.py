import numpy as np
import pytest

from corpora.machines.entropy import softmax
from corpora.machines.transformer.network import Context, Step
from tests.support.gpt2_fixture import next_logits


def test_the_real_weights_give_the_three_check_figures(gpt2):
    tokens = gpt2.tokenizer.encode("The cat sat on the")
    (floor,), (comma,) = gpt2.tokenizer.encode(" floor"), gpt2.tokenizer.encode(",")
    chances = softmax(next_logits(gpt2, tokens))
    assert chances[floor] == pytest.approx(0.076, abs=0.0005)
    assert np.sort(chances)[-50:].sum() == pytest.approx(0.644, abs=0.0005)
    assert softmax(next_logits(gpt2, [*tokens, floor]))[comma] == pytest.approx(0.261, abs=0.0005)


def test_branches_of_a_cached_context_match_texts_read_afresh(gpt2):
    encode = gpt2.tokenizer.encode
    (context,), _ = gpt2.network.forward([Step(Context(), tuple(encode("The cat sat")))])
    endings = [" on", " under the old", " down"]
    _, logits = gpt2.network.forward([Step(context, tuple(encode(ending))) for ending in endings])
    for ending, row in zip(endings, logits, strict=True):
        afresh = next_logits(gpt2, encode("The cat sat" + ending))
        np.testing.assert_allclose(softmax(row), softmax(afresh), atol=1e-4)


def test_any_text_survives_tokenising_and_ranks_follow_the_merges(gpt2):
    text = "Naïve 🙂 <|endoftext|>\n  spaces"
    assert b"".join(map(gpt2.tokenizer.token_bytes, gpt2.tokenizer.encode(text))) == text.encode()
    assert gpt2.tokenizer.merge_ranks[b" t"] == 256
    assert gpt2.tokenizer.token_bytes(262) == b" the"
