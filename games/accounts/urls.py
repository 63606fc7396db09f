from django.urls import path

from games.accounts import views

urlpatterns = [
    path("register/", views.register, name="register"),
    path("account/", views.account, name="account"),
    path("account/password/", views.change_password, name="change-password"),
    path("account/recovery-code/", views.new_recovery_code, name="new-recovery-code"),
    path("invitation/<slug:token>/", views.invitation, name="invitation"),
]
