from datetime import timedelta
from unittest.mock import patch

import pytest
from django.utils import timezone

from games.accounts.models import DeletionWarning, Player, SchoolClass
from games.classroom.actions.classes import add_pupils
from games.classroom.jobs import delete_classes
from tests.support.teacher import Teacher, submit

WARNING = "Put it off"


@pytest.fixture
def owner():
    return Teacher("Ms Moore")


def day(number):
    return timezone.localdate() + timedelta(days=number)


def choose(owner, number, **form):
    return submit(owner, "class-deletion-date", owner.school_class.pk, delete_on=day(number), **form).text


def day_of_deletion(days_running):
    for number in days_running:
        with patch("django.utils.timezone.localdate", return_value=day(number)):
            delete_classes()
        if not SchoolClass.objects.exists():
            return number


def test_a_date_leaves_time_for_a_warning_and_can_be_put_off_or_dropped(owner):
    assert "time for a warning" in choose(owner, 13) and SchoolClass.objects.get().delete_on is None
    assert WARNING in choose(owner, 14) and WARNING in owner.page("/teach/")
    assert WARNING not in choose(owner, 29) + owner.page("/teach/")
    choose(owner, 14), choose(owner, 14, keep="")
    assert day_of_deletion(range(0, 70, 7)) is None


@pytest.mark.parametrize(
    ("days_running", "deleted_on"),
    [
        (range(60), 40),
        (range(0, 70, 7), 42),
        ([0, *range(90, 120)], 104),
        ([*range(30), *range(41, 60)], 55),
    ],
    ids=["always on", "once a week", "off throughout the warning", "off at its end"],
)
def test_a_class_goes_with_its_cards_only_after_a_running_server_has_warned(owner, days_running, deleted_on):
    add_pupils(owner.school_class, ["Ann"])
    choose(owner, 40)
    assert day_of_deletion(days_running) == deleted_on
    assert Player.objects.get() == owner.player


def test_the_warning_starts_again_after_a_restore_which_has_no_record_of_it(owner):
    choose(owner, 20)
    assert day_of_deletion(range(20)) is None
    DeletionWarning.objects.all().delete()
    assert day_of_deletion(range(20, 40)) == 34
