"""How often each symbol occurs in 100,000, in alphabet order. Frozen: scores depend on these."""

from functools import cache

from corpora.text.languages import Language

_COUNTS = {
    # Counted in the starter books.
    "en": """
        6418 1218 2082 3395 10368 1998 1551 5152 5602 131 487 3228 2096 5708 6335 1461 82 4801 5197 7600
        2335 820 1776 133 1508 40 18479
    """,
    # The rest are counted in one book each, plus 20, since a single book may all but lack a letter.
    # Kafka, Die Verwandlung.
    "de": """
        4532 1462 2820 3900 14232 1413 2851 4438 6091 144 1037 2863 2353 8236 1892 428 28 6514 5013 4946
        3238 710 1498 22 20 1188 516 293 725 408 16191
    """,
    # Flaubert, Trois contes.
    "fr": """
        7623 959 2411 3225 13935 954 854 789 6001 299 41 5487 2101 5698 4055 2273 651 5430 7041 6049 5172
        1250 20 341 216 79 17046
    """,
    # Pérez Galdós, Marianela.
    "es": """
        10540 1252 3072 4100 10697 566 878 974 5043 457 23 4442 2560 5394 233 8018 1966 1093 5173 6251
        3229 3503 904 20 112 951 339 18210
    """,
    # Chekhov, Kashtanka.
    "ru": """
        7800 1193 3415 1625 2315 6413 20 736 1712 5527 889 3700 4645 2358 5347 9117 2324 3246 3869 4862
        2575 246 863 282 1430 917 169 59 1608 1534 130 449 1842 16782
    """,
}


@cache
def letter_frequencies(language: Language) -> dict[str, int]:
    return dict(zip(language.alphabet, map(int, _COUNTS[language.code].split()), strict=True))
