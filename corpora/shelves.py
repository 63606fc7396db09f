"""The few named shelves that the site's own texts stand on. A teacher's text is on none."""

from dataclasses import dataclass

from corpora.marks import translatable


@dataclass(frozen=True)
class Shelf:
    key: str  # Stored with texts, plans and rounds, so it never changes.
    name: str
    description: str
    is_drawn_by_default: bool = True

    def __str__(self) -> str:
        return self.name


STORIES = Shelf(
    "stories", translatable("Stories"), translatable("Modern children’s stories from around the world.")
)
FABLES = Shelf(
    "fables", translatable("Fables"), translatable("Foxes, crows and lions, each with a point to make.")
)
FACTS = Shelf("facts", translatable("Facts"), translatable("Science, animals, inventions, sport and food."))
ADVENTURES = Shelf(
    "adventures",
    translatable("Adventures"),
    translatable("Well-known books: children’s classics, mysteries and more."),
)
ORIGINALS = Shelf(
    "originals",
    translatable("Originals"),
    translatable("Small stories, jokes and facts, model-written for this game."),
)
CLASSICS = Shelf(
    "classics", translatable("Old classics"), translatable("Twain, Homer, the Brontës and more. Often hard.")
)
SPEECHES = Shelf(
    "speeches",
    translatable("Speeches"),
    translatable("The Federalist Papers, and three presidents’ speeches."),
    is_drawn_by_default=False,
)

SHELVES = {each.key: each for each in (STORIES, FABLES, FACTS, ADVENTURES, ORIGINALS, CLASSICS, SPEECHES)}


def shelf_choices() -> list[tuple[str, str]]:
    return [(key, shelf.name) for key, shelf in SHELVES.items()]
