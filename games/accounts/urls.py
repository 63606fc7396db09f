from django.urls import path

from games.accounts import views

urlpatterns = [
    path("register/", views.register, name="register"),
    path("teach/sign-up/", views.sign_up_to_teach, name="sign-up-to-teach"),
    path("account/", views.account, name="account"),
    path("account/password/", views.change_password, name="change-password"),
    path("account/recovery-code/", views.new_recovery_code, name="new-recovery-code"),
    path("invitation/<slug:token>/", views.invitation, name="invitation"),
]
