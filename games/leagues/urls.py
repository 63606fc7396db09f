from django.urls import path

from games.leagues.views import corridor, entrants, finals, honours, managing, pages

_LEAGUE = "leagues/<int:league_id>/"
_ENTRANT = f"{_LEAGUE}entrants/<int:entrant_id>/"

urlpatterns = [
    path("leagues/", pages.index, name="leagues"),
    path("leagues/new/", pages.new, {"kind": "friends"}, "new-league"),
    path("leagues/new/classes/", pages.new, {"kind": "classes"}, "new-class-league"),
    path("leagues/new/houses/", pages.new, {"kind": "houses"}, "new-house-league"),
    path("leagues/enter/", entrants.find, name="find-league"),
    path("leagues/enter/<slug:code>/", entrants.enter, name="enter-league"),
    path(_LEAGUE, pages.league_page, name="league"),
    path(f"{_LEAGUE}weeks/<int:number>/", pages.week, name="league-week"),
    path(f"{_LEAGUE}manage/", managing.manage, name="manage-league"),
    path(f"{_LEAGUE}code/", managing.new_code, name="new-league-code"),
    path(f"{_LEAGUE}delete/", managing.delete, name="delete-league"),
    path(f"{_LEAGUE}houses/", managing.houses, name="league-houses"),
    path(f"{_LEAGUE}final/", finals.start, name="open-final"),
    path(f"{_LEAGUE}certificates/", honours.certificates, name="league-certificates"),
    path(f"{_LEAGUE}workbook/", honours.workbook, name="league-workbook"),
    path(f"{_LEAGUE}screen-link/", corridor.change_link, name="change-league-screen"),
    path("corridor/<slug:key>/", corridor.screen, name="league-screen"),
    path(_ENTRANT, entrants.pupils, name="league-pupils"),
    path(f"{_ENTRANT}clear/", entrants.clear, name="clear-for-league"),
    path(f"{_ENTRANT}leave/", entrants.leave, name="leave-league"),
    path(f"{_ENTRANT}remove/", managing.remove, name="remove-entrant"),
    path(f"{_ENTRANT}put-back/", managing.put_back, name="put-back-entrant"),
]
