"""From an archive's files to the passages worth playing, best first. Every site makes the same choice."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import accumulate, dropwhile, groupby
from pathlib import PurePosixPath
from typing import NamedTuple

from corpora.library.layouts import LAYOUTS, Piece
from corpora.library.selections import SELECTIONS, Selection
from corpora.reading.book import without_foreign
from corpora.reading.cutting import Cutter, book_cutter
from corpora.reading.document import Block
from corpora.reading.matter import sift
from corpora.reading.screening import screened_sentences
from corpora.text.difficulty import Difficulty
from corpora.text.folding import fold
from corpora.text.languages import Language
from corpora.text.merit import Place, merit
from corpora.text.overlap import ReservedPhrases
from corpora.text.passages import CutPassage
from corpora.text.reading_age import reading_age
from corpora.text.verdicts import Verdict, fingerprint, was_found

_MOST_SENTENCES = 12
_PASSES: tuple[Verdict, ...] = ("best", "good")
_FAIR = 60  # Merit.
_LEAST_FROM_A_NOVEL = 20  # Below it, a passage is a crowd of strangers talking.


@dataclass(frozen=True)
class ChosenPassage:
    cut: CutPassage
    title: str
    author: str
    source: str
    licence: str
    path: str
    difficulty: Difficulty
    merit: int


@dataclass(frozen=True)
class Chosen:
    passages: tuple[ChosenPassage, ...]  # Best first, and shuffled among equals.
    prose: str  # As printed, for the machines to learn from. It includes the passages.


class _Sentence(NamedTuple):
    block: Block
    place: Place


def choose(name: str, files: Mapping[str, bytes], language: Language) -> Chosen:
    """`files` has the source's files in this language, by their paths below the archive's top folder."""
    return choose_from(SELECTIONS[name], files, language)


def choose_from(selection: Selection, files: Mapping[str, bytes], language: Language) -> Chosen:
    pieces = [
        (path, piece, without_foreign(sift(piece.blocks), language))
        for path in sorted(files)
        for piece in LAYOUTS[selection.layout](PurePosixPath(path), files[path], selection)
        if piece.key not in selection.left_out
    ]
    paragraphs = [block.text for _, _, blocks in pieces for block in blocks if not block.left_out]
    cutter = book_cutter(paragraphs, language)
    candidates = [
        ChosenPassage(
            cut,
            piece.title,
            piece.author,
            selection.source,
            piece.licence,
            path,
            reading_age(cut.printed, language),
            worth,
        )
        for path, piece, blocks in pieces
        for cut, place in _passages(list(_sentences(piece, blocks, language)), cutter, selection)
        if (worth := merit(cut, language, place, is_edited=piece.key not in selection.unedited))
        and (piece.opens_a_text or worth >= _LEAST_FROM_A_NOVEL)
    ]
    # Candidates overlap. The good ones keep their wording first, then the earliest, which wastes least.
    reserved = ReservedPhrases()
    by_merit = sorted(candidates, key=lambda passage: -max(passage.merit, _FAIR))
    kept = [passage for passage in by_merit if reserved.reserve(fold(passage.cut.printed, language))]
    kept.sort(key=lambda passage: (-passage.merit, fingerprint(passage.cut)))
    return Chosen(tuple(kept), "\n\n".join(paragraphs))


def _sentences(piece: Piece, blocks: list[Block], language: Language) -> Iterator[_Sentence]:
    first = next((block for block in blocks if not block.left_out), None)
    for block, following in zip(blocks, [*blocks[1:], Block("")], strict=False):
        start = Place.TEXT if block is first and piece.opens_a_text else Place.PARAGRAPH
        sentences = [block] if block.left_out else screened_sentences(block.text, following.text, language)
        for index, sentence in enumerate(sentences):
            yield _Sentence(sentence, Place.WITHIN if index else start)


def _passages(
    sentences: list[_Sentence], cutter: Cutter, selection: Selection
) -> list[tuple[CutPassage, Place]]:
    """A fable that stops before its point is no fable, so a short one keeps all its ending."""
    cuts = list(_cuts(sentences, cutter))
    body = list(dropwhile(lambda sentence: sentence.block.left_out, sentences))
    whole = " ".join(sentence.block.text for sentence in body)
    is_whole = len(whole) <= selection.told_whole_up_to and not any(each.block.left_out for each in body)
    if is_whole and cuts and whole.startswith((first := cuts[0][0]).printed):
        return [(replace(first, printed_text=whole[len(first.lead_in) :].lstrip()), Place.TEXT)]
    return cuts


def _cuts(sentences: list[_Sentence], cutter: Cutter) -> Iterator[tuple[CutPassage, Place]]:
    """The passage that starts at each sentence, where there is one."""
    for is_clean, alike in groupby(sentences, lambda sentence: not sentence.block.left_out):
        run = list(alike) if is_clean else []
        texts = [sentence.block.text for sentence in run]
        for index, sentence in enumerate(run):
            if cut := cutter.passage_at(texts, index)[0]:
                yield _to_its_point(cut, texts[index : index + _MOST_SENTENCES]), sentence.place


def _to_its_point(cut: CutPassage, sentences: list[str]) -> CutPassage:
    """Printed further than it is played, where a reading found an ending worth reaching."""
    endings = [
        replace(cut, printed_text=printed[len(cut.lead_in) :].lstrip())
        for printed in accumulate(sentences, "{} {}".format)
        if printed.startswith(cut.printed)
    ]
    return next((each for verdict in _PASSES for each in endings if was_found(verdict, each)), cut)
