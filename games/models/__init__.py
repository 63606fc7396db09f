"""A file a feature, under one app label. Migrations name the functions that give defaults."""

from games.models.arena import Arena, ArenaPassage, Entry, Run, RunPassage, delete_arenas, move_entries
from games.models.boards import MachineRating, Par, ParChange, Rating
from games.models.exit_questions import AskedQuestion, ExitAnswer, PlannedQuestion, Question
from games.models.league_finals import FinalTeam
from games.models.leagues import Entrant, EntrantWeek, League, LeagueRound, MemberWeek, rename_in_leagues
from games.models.lms import (
    LmsAssignment,
    LmsCourse,
    LmsGrade,
    LmsIdentity,
    LmsInvitation,
    LmsLaunch,
    LmsPlatform,
    ToolKey,
)
from games.models.plans import DEFAULT_ROUND_LENGTH, ROUND_LENGTHS, Plan, PlannedRound, PlannedScene
from games.models.play import Answer, Attempt, AttemptQuerySet, Daily, Exposure, Guess, new_challenge_code
from games.models.receipts import Receipt
from games.models.rooms import Room, Seat, new_screen_key
from games.models.rounds import Round, Vote
from games.models.sentences import Sentence

__all__ = [
    "DEFAULT_ROUND_LENGTH",
    "ROUND_LENGTHS",
    "Answer",
    "Arena",
    "ArenaPassage",
    "AskedQuestion",
    "Attempt",
    "AttemptQuerySet",
    "Daily",
    "Entrant",
    "EntrantWeek",
    "Entry",
    "ExitAnswer",
    "Exposure",
    "FinalTeam",
    "Guess",
    "League",
    "LeagueRound",
    "LmsAssignment",
    "LmsCourse",
    "LmsGrade",
    "LmsIdentity",
    "LmsInvitation",
    "LmsLaunch",
    "LmsPlatform",
    "MachineRating",
    "MemberWeek",
    "Par",
    "ParChange",
    "Plan",
    "PlannedQuestion",
    "PlannedRound",
    "PlannedScene",
    "Question",
    "Rating",
    "Receipt",
    "Room",
    "Round",
    "Run",
    "RunPassage",
    "Seat",
    "Sentence",
    "ToolKey",
    "Vote",
    "delete_arenas",
    "move_entries",
    "new_challenge_code",
    "new_screen_key",
    "rename_in_leagues",
]
