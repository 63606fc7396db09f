"""Teams: dealt evenly, and ranked by their mean."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from statistics import fmean

TEAM_NAMES = ("Ampersands", "Brackets", "Commas", "Dashes", "Ellipses", "Full Stops", "Glyphs", "Hyphens")
HALF_NAMES = ("Zeros", "Ones")
_PLAYERS_A_TEAM = 5


def deal_teams(players: int) -> list[int]:
    """A team for each player, listed best first. Dealing there and back again evens out their strength."""
    count = max(2, min(len(TEAM_NAMES), players // _PLAYERS_A_TEAM))
    there_and_back = [*range(count), *reversed(range(count))]
    return [there_and_back[index % len(there_and_back)] for index in range(players)]


def smallest_team(memberships: Iterable[int]) -> int:
    """Of those in use, unless there are not yet two."""
    sizes = Counter(memberships)
    if len(sizes) < 2:
        return 1 if 0 in sizes else 0
    return min(sizes, key=lambda team: (sizes[team], team))


def team_means(figures: Iterable[tuple[str, float]]) -> dict[str, float]:
    """From each member's team and figure."""
    by_team = defaultdict(list)
    for team, figure in figures:
        by_team[team].append(figure)
    return {team: fmean(each) for team, each in by_team.items()}
