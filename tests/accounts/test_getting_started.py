from games.accounts.actions import invite, invite_operator
from games.accounts.models import Invitation, Player, SiteSettings
from games.classroom.actions.classes import add_pupils
from games.models import Room
from tests.support.account_steps import PASSWORD, code_in, register
from tests.support.school import use_card
from tests.support.teacher import Teacher
from tests.support.world import make_passage

SIGN_UP = "/teach/sign-up/"
SETTINGS = "/admin/accounts/sitesettings/1/change/"
FORM = {"name": "Ada", "password": PASSWORD, "is_teacher": "on"}


def test_the_printed_link_leads_to_a_lesson_in_two_forms(ada):
    make_passage("open"), make_passage("open")
    link = f"/invitation/{invite_operator()}/"
    assert "too common" in ada.http.post(link, FORM | {"password": "password"}).text
    teach = ada.http.post(link, FORM, follow=True)
    assert code_in(teach) and "Start a lesson now" in teach.text and not Invitation.objects.exists()
    assert ada.http.get(link).url == "/teach/"  # After Back.

    console = ada.http.post("/teach/first-lesson/", follow=True)
    assert Room.objects.get().screen_key in console.text
    assert "Start a lesson now" not in ada.page("/teach/")


def test_only_the_operator_is_given_a_command(ada, bob):
    ada.http.post(f"/invitation/{invite_operator()}/", FORM)
    operators, teachers = (
        each.http.get("/teach/", headers={"Host": "127.0.0.1"}).text for each in (ada, Teacher("Ms Moore"))
    )
    assert "--lan" in operators and "--lan" not in teachers and "Phones cannot join" in teachers
    assert "<code" not in bob.page("/teach/") + bob.http.get("/invitation/USED/").text


def test_teachers_sign_up_only_once_the_operator_allows_it_and_they_say_so(ada, bob):
    ada.http.post(f"/invitation/{invite_operator()}/", FORM | {"name": "Olive"})
    assert bob.http.post(SIGN_UP, FORM).url == "/teach/" and Player.objects.count() == 1
    assert SIGN_UP not in bob.page("/teach/")
    assert ada.http.get("/admin/accounts/sitesettings/").url == SETTINGS
    ada.http.post(SETTINGS, {"teachers_may_sign_up": "on"})
    assert SIGN_UP in bob.page("/teach/")

    bob.http.post(SIGN_UP, FORM | {"is_teacher": ""})
    assert Player.objects.count() == 1
    assert "Create the class" in bob.http.post(SIGN_UP, FORM, follow=True).text
    assert not Player.objects.get(name="Ada").is_staff
    assert bob.http.post(SETTINGS).url.startswith("/admin/login/")


def test_an_account_can_sign_up_to_teach_but_no_pupil_can(ada):
    SiteSettings.objects.create(teachers_may_sign_up=True)
    (place,) = add_pupils(Teacher("Ms Moore").school_class, ["Ann"])
    pupil = use_card(place)
    for door in (SIGN_UP, f"/invitation/{invite('teacher')}/"):
        assert "is a pupil" in pupil.http.post(door, FORM).text
    register(pupil, "Ann"), register(ada, "Ada")
    for visitor in (pupil, ada):
        visitor.http.post(SIGN_UP, {"is_teacher": "on"})
    assert set(Player.objects.filter(is_teacher=True).values_list("name", flat=True)) == {"Ms Moore", "Ada"}
