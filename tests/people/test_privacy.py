from datetime import timedelta

from axes.models import AccessAttempt
from django.apps import apps
from django.utils import timezone

from games.accounts.models import SiteSettings
from games.people.jobs import keep_house
from tests.support.account_steps import sign_in

# What can hold something about a pupil, with the words on the page that say so.
ACCOUNTED_FOR = {
    "accounts.Player": "a nickname",
    "accounts.Pupil": "a private label",
    "accounts.FormerName": "any name that the operator took",
    "games.Seat": "room",
    "games.Attempt": "each round",
    "games.Answer": "sends a link to",
    "games.Guess": "guess",
    "games.Vote": "vote",
    "games.Exposure": "passages that they have seen",
    "games.Rating": "ratings",
    "games.ExitAnswer": "exit questions",
    "games.Sentence": "sentences set for friends",
    "games.Entrant": "league points",
    "games.Entrant_housed": "their team",
    "games.EntrantWeek": "ended weeks",
    "games.MemberWeek": "ended weeks",
    "games.LeagueRound": "league points",
    "games.Entry": "arena program",
    "games.Run": "program’s name",
    "games.RunPassage": "forecasts",
    "games.LmsIdentity": "user ID",
    "games.LmsLaunch": "From an LMS",
    "games.LmsGrade": "sent back to the platform",
}
# These only say who made or runs something.
NOT_ABOUT_A_PUPIL = {
    *("accounts.SchoolClass", "accounts.SchoolClass_co_teachers", "corpora.Corpus", "corpora.Import"),
    *("games.Plan", "games.Room", "games.League", "games.FinalTeam", "admin.LogEntry"),
    *("accounts.Player_groups", "accounts.Player_user_permissions"),
}


def test_the_page_accounts_for_every_table_that_is_linked_to_a_pupils_data(ada):
    linked = {
        model._meta.label
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.concrete_fields
        if field.is_relation and field.related_model._meta.label in ACCOUNTED_FOR
    }
    unlisted = linked - ACCOUNTED_FOR.keys() - NOT_ABOUT_A_PUPIL
    assert not unlisted, "Say in templates/people/privacy.html what these hold, and list them here."
    page = " ".join(ada.page("/privacy/").split())
    assert [words for words in ACCOUNTED_FOR.values() if words not in page] == []


def test_the_operators_contact_is_shown_as_text(ada):
    assert "has not given a contact" in ada.page("/privacy/")
    SiteSettings.objects.create(privacy_contact="<b>Room 4</b> office@example.org")
    page = ada.page("/privacy/")
    assert "&lt;b&gt;Room 4" in page and "mailto:office@example.org" in page


def test_the_address_of_a_wrong_password_is_cleared_though_nobody_signs_in_again(ada):
    sign_in(ada, "Nobody")
    keep_house()
    assert AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=3)) == 1
    keep_house()
    assert not AccessAttempt.objects.exists()
