"""What a scene is: one idea and one picture, shown between a lesson's rounds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from games.models import Room


@dataclass(frozen=True)
class Scene:
    """Its words are English marks, for `worded`."""

    key: str  # Stored in plans and rooms. Up to 16 characters.
    title: str
    minutes: int  # An allowance for planning, not a measurement.
    say: str
    ask: str
    answers: tuple[str, ...]  # What pupils are likely to say, and what to make of it.
    picture: Callable[[Room], dict[str, Any]] = lambda room: {}  # What its template is given.
    sequel: "Scene | None" = None  # Always comes next, and is not planned by itself.

    @property
    def template(self) -> str:
        return f"classroom/scenes/{self.key}.html"
