"""A corpus in numbers: the starter training text, or the open passages of a public corpus."""

from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from corpora.machines.babble import babble
from corpora.machines.census import Census, take_census
from corpora.machines.ngram import NgramPredictor
from corpora.queries import open_passages, public_corpora
from corpora.starter.ngrams import starter_census, starter_ngram
from corpora.text.languages import ENGLISH, LANGUAGES, SPACE, Language
from games.lab.views.access import needs_ngrams
from games.play.queries.passages import unreserved
from games.scoring import shannon

_ORDERS = (1, 2, 3, 4, 5, 6, 7)
_WORDS_BABBLED = 12
_SEEDS = 200  # Few enough to remember every one.
_FEWEST_SYMBOLS = 1000
_MOST_PASSAGES = 500
# Below this, most trigrams have been seen too seldom for F3 to be trusted.
_AMPLE_SYMBOLS = 500_000


@require_safe
@needs_ngrams
def corpus(request: HttpRequest) -> HttpResponse:
    seeds = {str(seed): seed for seed in range(_SEEDS)}
    seed = seeds.get(request.GET.get("seed", ""), 0)
    corpora = public_corpora()
    slug = request.GET.get("corpus", "").replace("\0", "?")
    chosen = get_object_or_404(corpora, slug=slug) if slug else None
    context = {"corpora": corpora, "chosen": chosen, "next_seed": (seed + 1) % _SEEDS}
    if chosen:
        language = LANGUAGES[chosen.language]
        # A long n-gram's babble quotes a small text.
        free = unreserved(open_passages(chosen))
        passages = free.order_by("pk").values_list("text", flat=True)[:_MOST_PASSAGES]
        text = SPACE.join(passage.strip() for passage in passages)
        if len(text) < _FEWEST_SYMBOLS:
            return render(request, "lab/corpus.html", context)
        census, babbled = _figures_of(text, language, seed)
    else:
        language, census, babbled = ENGLISH, starter_census(), _starter_babble(seed)
    published = shannon.F0_TO_F3_BITS if language is ENGLISH else (None,) * len(census.entropies)
    figures = {
        "census": census,
        "language": language,
        "is_small": census.symbols < _AMPLE_SYMBOLS,
        "shares": [(symbol, count / census.symbols) for symbol, count in census.symbol_counts.items()],
        "entropies": list(zip(census.entropies, published, strict=True)),
        "vowel_shares": {
            _("anywhere"): census.vowel_share,
            _("after a vowel"): census.vowel_share_after(True),
            _("after a consonant"): census.vowel_share_after(False),
        },
        "babbled": babbled,
    }
    return render(request, "lab/corpus.html", context | figures)


@lru_cache(maxsize=_SEEDS)
def _starter_babble(seed: int) -> dict[int, str]:
    return {order: babble(starter_ngram(order), _WORDS_BABBLED, seed + order * _SEEDS) for order in _ORDERS}


@lru_cache(maxsize=32)
def _figures_of(text: str, language: Language, seed: int) -> tuple[Census, dict[int, str]]:
    babbled = {
        order: babble(NgramPredictor(text, order, language), _WORDS_BABBLED, seed + order * _SEEDS)
        for order in _ORDERS
    }
    return take_census(text, language), babbled
