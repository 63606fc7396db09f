"""The process that loads the starter corpora, so that the web process never holds the n-grams."""

import django
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

from guessgame.cli.exits import clean_exits
from guessgame.database.starting import one_process_at_a_time
from guessgame.worker.child_processes import exit_with_parent


def main() -> None:
    exit_with_parent()
    django.setup()
    from corpora.starter.load import load_starter_corpora
    from corpora.starter.ngrams import save_starter_ngrams

    columns = (BarColumn(), TaskProgressColumn(), TextColumn("{task.description}", markup=False))
    console = Console()
    with one_process_at_a_time("load"), Progress(*columns, console=console) as bar:
        # An interrupted load ends abruptly, and would leave the terminal without its cursor.
        console.show_cursor()
        task = bar.add_task("", total=1)
        load_starter_corpora(
            lambda label, fraction: bar.update(task, description=label, completed=fraction),
            save_starter_ngrams,
        )
        bar.update(task, description="Passages loaded", completed=1)


if __name__ == "__main__":
    with clean_exits():
        main()
