from django.conf import settings
from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from games.classroom.views import making_way
from guessgame.web.monitoring import healthz, metrics

handler500 = "guessgame.web.turning_away.after_a_crash"
urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("metrics", metrics, name="metrics"),
    # One way in and out, since the admin's own form would strand a guest's history.
    path("admin/login/", RedirectView.as_view(pattern_name="sign-in", query_string=True)),
    path("admin/logout/", making_way.sign_out),
    path("admin/password_change/", RedirectView.as_view(pattern_name="change-password")),
    path("admin/", admin.site.urls),
    *(path("", include(f"games.{feature}.urls")) for feature in settings.FEATURES),
]
