"""The site's estimate of English: all ranked Letters play, pooled."""

from dataclasses import dataclass

from django.core.cache import cache

from corpora.text.languages import ENGLISH
from games.models import Attempt
from games.rules.registry import DEFAULT_MODE
from games.scoring.crowd import crowd_estimate
from games.scoring.estimate import Estimate

# The more rounds there are, the longer they take to pool and the less one more changes.
_ROUNDS_A_CACHED_SECOND = 50


@dataclass(frozen=True)
class SiteEstimate:
    estimate: Estimate | None
    players: int
    passages: int
    symbols: int


def site_estimate() -> SiteEstimate:
    pooled: SiteEstimate | None = cache.get("site-estimate")
    if pooled is None:
        counted = Attempt.objects.filter(
            ranked=True,
            held=False,
            symbols__gt=0,
            closed_at__isnull=False,
            round__mode=DEFAULT_MODE.key,
            round__passage__corpus__language=ENGLISH.code,
        )
        rows = list(counted.values_list("histogram", "moments", "player", "round__passage", "symbols"))
        _, _, players, passages, symbols = zip(*rows, strict=True) if rows else ((),) * 5
        estimate = crowd_estimate(DEFAULT_MODE.estimate, [row[0] + row[1] for row in rows], players, passages)
        pooled = SiteEstimate(estimate, len(set(players)), len(set(passages)), sum(symbols))
        cache.set("site-estimate", pooled, len(rows) // _ROUNDS_A_CACHED_SECOND)
    return pooled
