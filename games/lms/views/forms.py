from typing import Any, cast

from django import forms
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.accounts.forms import free_name
from games.accounts.models import Player, SchoolClass
from games.accounts.names import MAX_NAME_LENGTH
from games.classroom.queries.plans import own_plans
from games.classroom.ready_plans import READY_LESSONS
from games.classroom.views.plans.forms import HomeworkForm
from games.lms.actions.verifying import unacceptable
from games.lms.queries.work import Work, open_work
from games.models import Plan
from games.models.lms import MAX_LMS_ID_LENGTH, MAX_LMS_URL_LENGTH
from games.shared.wording import worded

_USUAL_PLAN, _EMPTY_PLAN = "tour", "own"


class _FromPlatform(forms.Form):
    def sent(self) -> dict[str, str]:
        if not self.is_valid():
            raise unacceptable(", ".join(self.errors))
        return self.cleaned_data


class LoginForm(_FromPlatform):
    iss = forms.CharField(max_length=MAX_LMS_ID_LENGTH)
    client_id = forms.CharField(max_length=MAX_LMS_ID_LENGTH, required=False)
    target_link_uri = forms.CharField(max_length=MAX_LMS_URL_LENGTH)
    login_hint = forms.CharField(max_length=MAX_LMS_URL_LENGTH, strip=False)
    lti_message_hint = forms.CharField(max_length=MAX_LMS_URL_LENGTH, required=False, strip=False)


class RegistrationForm(_FromPlatform):
    openid_configuration = forms.CharField(max_length=MAX_LMS_URL_LENGTH)
    registration_token = forms.RegexField(r"\A[!-~]*\Z", max_length=MAX_LMS_URL_LENGTH, required=False)


class NewAccountForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Name"),
        help_text=gettext_lazy("Everyone can see it on the leaderboards, so a nickname is best."),
        max_length=MAX_NAME_LENGTH,
    )

    def clean_name(self) -> str:
        return free_name(self.cleaned_data["name"], None)


class NewHomeworkForm(HomeworkForm):
    plan = forms.ChoiceField(label=gettext_lazy("Plan"), initial=_USUAL_PLAN)
    field_order = ("plan",)

    def __init__(self, teacher: Player, school_class: SchoolClass, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        plans = own_plans(teacher.pk).filter(school_class=school_class).order_by("-pk")
        self.plans = {str(plan.pk): plan for plan in plans}
        ready = [(key, worded(each.title)) for key, each in READY_LESSONS.items() if key != _EMPTY_PLAN]
        groups = [(school_class.name, [(key, each.title) for key, each in self.plans.items()])]
        cast(forms.ChoiceField, self.fields["plan"]).choices = [
            *(groups if self.plans else ()),
            (_("Ready plans"), ready),
        ]

    def clean_plan(self) -> Plan | str:
        key: str = self.cleaned_data["plan"]
        return self.plans.get(key, key)


class SetWorkForm(forms.Form):
    work = forms.ChoiceField(label=gettext_lazy("Homework or arena"))

    def __init__(self, school_class: SchoolClass, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.works = {work.key: work for work in open_work(school_class)}
        cast(forms.ChoiceField, self.fields["work"]).choices = [
            (key, f"{work.title} · {date_format(timezone.localtime(work.deadline), _('D j M, H:i'))}")
            for key, work in self.works.items()
        ]

    def clean_work(self) -> Work:
        return self.works[self.cleaned_data["work"]]
