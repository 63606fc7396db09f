from collections import Counter, defaultdict

from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.library.catalogue import CATALOGUE
from corpora.library.dealing import SHARES, Stored, deal
from corpora.library.pieces import ChosenPassage, choose
from corpora.library.unpacking import checked_files
from corpora.text.difficulty import Difficulty
from corpora.text.languages import ENGLISH, GERMAN
from corpora.text.passages import CutPassage
from tests.support.library import REAL_ARCHIVES, entry_of, needs_real_archives

ENTRY = entry_of("tales", ENGLISH, {})


def word(number):
    return "".join(chr(ord("a") + int(digit)) for digit in str(number))


def passages(*sizes):
    """A story of each size. No two passages share any wording."""
    return [
        ChosenPassage(
            CutPassage(f"{word(story)} {word(index)}", "", f"{word(story)} x {word(index)} y z"),
            *(f"Story {word(story)}", "", "", "", f"en/{story:04}_story.md", Difficulty(1), 50),
        )
        for story, size in enumerate(sizes)
        for index in range(size)
    ]


def pools(entry, chosen, stored=()):
    return [pool for _, pool in deal(entry, chosen, stored)]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.integers(1, 8), min_size=1, max_size=40))
def test_a_story_goes_whole_to_one_pool_and_each_pool_gets_its_share(sizes):
    dealt = deal(ENTRY, passages(*sizes), [])
    assert len({(passage.title, pool) for passage, pool in dealt}) == len(sizes)
    counts = Counter(pool for _, pool in dealt)
    assert counts.total() == sum(sizes)
    assert all(counts[pool] <= share * sum(sizes) + max(sizes) for pool, share in SHARES.items())


def test_what_may_be_known_already_is_in_the_open_pool_only():
    for entry in (
        entry_of("book", ENGLISH, {}, is_well_known=True),
        entry_of("maerchen", GERMAN, {}),
    ):
        assert pools(entry, passages(2, 2, 2)) == ["open"] * 6


def test_a_retelling_joins_the_pool_of_the_first_and_repeats_none_of_it():
    chosen = passages(3)
    assert pools(ENTRY, chosen, [Stored("STORY A!", chosen[0].cut.printed, "daily")]) == ["daily"] * 2


def test_rows_are_not_stored_in_the_order_of_their_story():
    chosen = passages(20)
    assert [passage for passage, _ in deal(ENTRY, chosen, [])] != chosen


@needs_real_archives
def test_the_real_library_matches_its_digests_and_fills_the_pools_by_itself():
    stored, sizes = defaultdict(list), Counter()
    for entry in CATALOGUE:
        with (REAL_ARCHIVES / f"{entry.source.name}.zip").open("rb") as archive:
            chosen = choose(entry.source.name, checked_files(entry, archive), entry.language)
        dealt = deal(entry, chosen.passages, stored[entry.language])
        stored[entry.language] += [Stored(each.title, each.cut.printed, pool) for each, pool in dealt]
        sizes.update(pool for _, pool in dealt)
        sizes[entry.language.code] += len(dealt)
        assert dealt and len(chosen.prose) > 25_000, entry.slug  # Kneser-Ney needs 20,000 symbols.
    assert not Counter(en=3000, ranked=1000, daily=730, de=300, fr=300) - sizes
