"""The teams in a league's live final."""

from django.db import models

from games.models.leagues import Entrant, League


class FinalTeam(models.Model):
    """A class or house that came. Its points are added as each round ends, and never worked out again."""

    league = models.ForeignKey(League, models.CASCADE, related_name="final_teams", db_index=False)
    entrant = models.OneToOneField(Entrant, models.SET_NULL, null=True, related_name="final_team")
    number = models.PositiveSmallIntegerField(help_text="Its seats' `team`. Counted from 0, as teams come.")
    name = models.CharField(max_length=90)
    points = models.IntegerField(default=0)
    rounds = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["league", "number"], name="final_teams_numbered"),)

    def __str__(self) -> str:
        return f"Team {self.number} in the final of league {self.league_id}"
