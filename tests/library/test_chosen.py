"""What is chosen from the real archives, which are not in the repository."""

from collections import Counter
from pathlib import Path, PurePosixPath

import pytest

from corpora.library.catalogue import CATALOGUE
from corpora.library.pieces import choose
from corpora.library.selections import SELECTIONS
from corpora.library.unpacking import checked_files
from corpora.text.difficulty import Difficulty
from corpora.text.languages import ENGLISH
from corpora.text.merit import BEST, GOOD

ARCHIVES = Path(__file__).parents[3] / "shared" / "library"

pytestmark = pytest.mark.skipif(not ARCHIVES.is_dir(), reason="../shared/library is absent")


def files_of(entry):
    with (ARCHIVES / f"{entry.source.name}.zip").open("rb") as archive:
        return checked_files(entry, archive)


def test_the_archives_give_enough_passages_each_credited_and_openly_licensed():
    counts, ages = Counter(), {}
    for entry in CATALOGUE:
        files = files_of(entry)
        passages = choose(entry.source.name, files, entry.language).passages
        assert all(each.title and each.author and b"-NC" not in files[each.path] for each in passages)
        counts[entry.language.code] += len(passages)
        counts["not well known"] += len(passages) * (entry.language is ENGLISH and not entry.is_well_known)
        counts["read"] += sum(each.merit >= GOOD for each in passages)
        counts["best"] += sum(each.merit == BEST for each in passages)
        ages[entry.source.name] = Counter(each.difficulty for each in passages).most_common(1)[0][0]
    assert counts["en"] >= 3000
    assert counts["not well known"] >= 1900
    assert min(counts["de"], counts["fr"]) >= 300
    # Fewer means that the cutting has changed, and verdicts have lost their passages.
    assert (counts["best"], counts["read"]) == (32, 503)
    assert (ages["pb-source"], ages["OneStopEnglishCorpus"]) == (Difficulty.EASY, Difficulty.MEDIUM)


def test_every_listed_article_is_in_its_archive():
    for entry in CATALOGUE:
        stems = {PurePosixPath(path).stem.removesuffix("-ele").strip() for path in files_of(entry)}
        assert SELECTIONS[entry.source.name].articles.keys() <= stems
