from django.urls import path

from games.people.views import account, classes, privacy

urlpatterns = [
    path("sign-in/", account.sign_in, name="sign-in"),
    path("sign-in/recover/", account.recover, name="recover"),
    path("sign-in/history/", account.bring_history, name="bring-history"),
    path("account/ghost/", account.choose_ghost, name="choose-ghost"),
    path("account/download/", account.download, name="download-data"),
    path("account/delete/", account.delete, name="delete-data"),
    path("privacy/", privacy.privacy, name="privacy"),
    path("classes/<int:class_id>/download/", classes.download, name="class-download"),
]
