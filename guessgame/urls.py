from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from games.views import account, making_way
from guessgame.web.health import healthz
from guessgame.web.metrics import metrics

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("metrics", metrics, name="metrics"),
    # One way in and out, since the admin's own form would strand a guest's history.
    path("admin/login/", RedirectView.as_view(pattern_name="sign-in", query_string=True)),
    path("admin/logout/", making_way.sign_out),
    path("admin/password_change/", RedirectView.as_view(pattern_name="change-password")),
    path("admin/", admin.site.urls),
    path("sign-in/", account.sign_in, name="sign-in"),
    path("sign-in/recover/", account.recover, name="recover"),
    path("sign-in/history/", account.bring_history, name="bring-history"),
    path("sign-in/guests/", making_way.earlier_guests, name="earlier-guests"),
    path("sign-out/", making_way.sign_out, name="sign-out"),
    path("account/download/", account.download, name="download-data"),
    path("account/delete/", account.delete, name="delete-data"),
    path("", include("guessgame.accounts.urls")),
    path("", include("games.urls")),
]
