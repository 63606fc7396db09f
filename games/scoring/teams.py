"""Teams: dealt evenly, and ranked by their mean."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from statistics import fmean

from corpora.marks import for_scripts

# Translators: Teams are named after marks of punctuation.
TEAM_NAMES = (
    for_scripts("Ampersands"),
    for_scripts("Brackets"),
    for_scripts("Commas"),
    for_scripts("Dashes"),
    for_scripts("Ellipses"),
    for_scripts("Full Stops"),
    for_scripts("Glyphs"),
    for_scripts("Hyphens"),
)
# Translators: The two halves of a class are named after the binary digits.
HALF_NAMES = (for_scripts("Zeros"), for_scripts("Ones"))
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
