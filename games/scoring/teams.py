"""Teams: dealt evenly, and ranked by their mean."""

from collections import Counter
from collections.abc import Iterable, Sequence

TEAM_NAMES = ("Ampersands", "Brackets", "Commas", "Dashes", "Ellipses", "Full Stops", "Glyphs", "Hyphens")
HALF_NAMES = ("Zeros", "Ones")
_PLAYERS_A_TEAM = 5


def deal_teams(players: int) -> list[int]:
    """A team for each player, listed best first. Dealing there and back again evens out their strength."""
    count = max(2, min(len(TEAM_NAMES), players // _PLAYERS_A_TEAM))
    there_and_back = [*range(count), *reversed(range(count))]
    return [there_and_back[index % len(there_and_back)] for index in range(players)]


def smallest_team(memberships: Iterable[int]) -> int:
    sizes = Counter({0: 0, 1: 0})
    sizes.update(memberships)
    return min(sizes, key=lambda team: (sizes[team], team))


def team_means(figures: Sequence[tuple[int, float]]) -> dict[int, float]:
    """From each member's team and figure."""
    sizes = Counter(team for team, _ in figures)
    return {
        team: sum(figure for each, figure in figures if each == team) / size for team, size in sizes.items()
    }
