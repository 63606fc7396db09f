"""Times read_book on a 1 MB book and on ten times as much, each in a process of its own.

    python -m benchmarks.importing [txt html md docx]

The books are the starter texts' sentences in a seeded shuffle, so that no passage is skipped as a repeat.
"""

import html
import re
import resource
import sys
import tempfile
import textwrap
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random

import docx

from corpora.reading.book import read_book
from corpora.starter.books import read_books
from corpora.starter.cutting import paragraphs
from corpora.text.languages import ENGLISH

MEGABYTE = 1_000_000


def write_books(folder: Path, kinds: list[str]) -> None:
    prose = " ".join(text for book in read_books() for text in paragraphs(book.text) if text)
    sentences = re.split(r"(?<=[a-z]{4}\.) (?=[A-Z])", prose)
    for megabytes in (1, 10):
        chance, texts, size = Random(megabytes), [], 0
        while size < megabytes * MEGABYTE:
            texts.append(" ".join(chance.choices(sentences, k=chance.randint(1, 5))))
            size += len(texts[-1])
        for kind in kinds:
            write(folder / f"{megabytes}.{kind}", texts)


def write(path: Path, texts: list[str]) -> None:
    if path.suffix == ".docx":
        document = docx.Document()
        end = document.add_paragraph()
        for text in texts:
            end.insert_paragraph_before("".join(filter(str.isprintable, text)))
        document.save(str(path))
    elif path.suffix == ".html":
        path.write_text("".join(f"<p>{html.escape(text)}</p>\n" for text in texts), "utf-8")
    else:
        path.write_text("\n\n".join(textwrap.fill(text, break_on_hyphens=False) for text in texts), "utf-8")


def measure(path: Path) -> tuple[int, float, float, float]:
    data = path.read_bytes()
    started, cpu_started = time.perf_counter(), time.process_time()
    book = read_book(data, path.name, ENGLISH)
    wall, cpu = time.perf_counter() - started, time.process_time() - cpu_started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return len(book.passages), wall, cpu, peak / MEGABYTE


def main() -> None:
    kinds = sys.argv[1:] or ["txt"]
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as processes,
    ):
        processes.submit(write_books, Path(folder), kinds).result()
        for kind in kinds:
            for megabytes in (1, 10):
                count, wall, cpu, peak = processes.submit(
                    measure, Path(folder, f"{megabytes}.{kind}")
                ).result()
                times = f"{wall:.2f} s ({cpu:.2f} s of CPU)"
                print(f"{kind:4} {megabytes:2} MB: {count:6,} passages, {times}, {peak:.0f} MB")


if __name__ == "__main__":
    main()
