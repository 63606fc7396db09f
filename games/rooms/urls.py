from django.urls import path

from games.rooms.views import friends, pages, projector

urlpatterns = [
    path("rooms/", pages.create, name="open-room"),
    path("join/", pages.find, name="find-room"),
    path("r/<str:code>/", pages.room, name="room"),
    path("r/<str:code>/start/", friends.start, name="start-round"),
    path("r/<str:code>/rematch/", friends.rematch, name="rematch"),
    path("r/<str:code>/end/", friends.end, name="end-round"),
    path("r/<str:code>/table/", friends.overall_table, name="room-table"),
    path("r/<str:code>/people/", friends.people, name="room-people"),
    path("r/<str:code>/remove/", friends.remove, name="remove-friend"),
    path("r/<str:code>/restore/", friends.restore, name="restore-friend"),
    path("seat/<str:code>/", pages.move_seat, name="move-seat"),
    path("screen/<slug:key>/", projector.screen, name="screen"),
    path(
        "screen/<slug:key>/joining/",
        projector.screen,
        {"template": "rooms/joining.html"},
        name="screen-joining",
    ),
    path("screen/<slug:key>/debrief/", projector.debrief, name="screen-debrief"),
    path("screen/<slug:key>/finale/", projector.finale, name="screen-finale"),
]
