from django.urls import path

from games.lms.views import choosing, framed, grades, launching

urlpatterns = [
    path("lti/keys/", launching.keys, name="lms-keys"),
    path("lti/register/<slug:token>/", framed.register, name="lms-register"),
    path("lti/login/", framed.login, name="lms-login"),
    path("lti/begin/", launching.begin, name="lms-begin"),
    path("lti/launch/", launching.launch, name="lms-launch"),
    path("lti/arrive/", launching.arrive, name="lms-arrive"),
    path("lti/choose/", choosing.choose, name="lms-choose"),
    path("lti/waiting/", framed.waiting, name="lms-waiting"),
    path("lti/return/", framed.give_back, name="lms-return"),
    path("classes/<int:class_id>/grades/", grades.of_class, name="lms-grades"),
]
