from io import BytesIO

import pytest
from lxml import html
from openpyxl import load_workbook

from games.models import League
from tests.support.school import use_card
from tests.support.season import TwoSchools, record_week
from tests.support.teacher import submit
from tests.support.world import Visitor


@pytest.fixture
def schools():
    schools = TwoSchools(weeks_ago=2)
    home, away = schools.entrants
    schools.league.entrants.filter(pk=away.pk).update(name="=1+1")
    schools.host.school_class.pupils.update(joined_at=schools.league.opened_at)
    record_week(home, 1, 30, 2, [(schools.at_home[0], [50, 70])])
    record_week(away, 1, 40, 1, [(schools.away[0], [60]), (schools.away[1], [100])])
    record_week(away, 2, 5, 1, [(schools.away[1], [20])])
    return schools


def sheets_for(teacher, schools):
    book = load_workbook(BytesIO(teacher.http.get(f"{schools.page}workbook/").content))
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]
    return {sheet.title: list(sheet.values)[1:] for sheet in book}


def certificates_for(visitor, schools, query=""):
    page = html.fromstring(visitor.page(f"{schools.page}certificates/{query}"))
    return {
        each.find("h2").text_content().strip(): " ".join(each.text_content().split())
        for each in page.iter("article")
    }


def test_a_workbook_has_the_whole_table_and_only_its_teachers_pupils(schools):
    hosts, visitors = sheets_for(schools.host, schools), sheets_for(schools.visitor, schools)
    assert hosts["Table"] == visitors["Table"] == [("=1+1", 1, 45, 2, 40, 5), ("Year 9", 2, 30, 0, 30, None)]
    assert [(row[0], *row[4:]) for row in hosts["Pupils"]] == [
        ("Home Label A", 120, 2, 120, None),
        ("Home Label B", 0, 0, None, None),
    ]
    assert {row[0]: row[4] for row in visitors["Pupils"]} == {"Away Label A": 60, "=Away Label B": 120}
    assert "Away" not in str(hosts) and "Home" not in str(visitors)
    assert use_card(schools.away[0]).http.get(f"{schools.page}workbook/").status_code == 404


def test_certificates_go_to_those_who_played_and_labels_to_their_own_teacher(schools):
    assert list(certificates_for(schools.host, schools)) == ["=1+1", "Year 9", "Home Label A"]
    visitors, nicknames = (
        certificates_for(schools.visitor, schools),
        [each.player.name for each in schools.away],
    )
    assert set(visitors) == {"=1+1", "Away Label A", "=Away Label B"}
    assert "Won the season, with 45 points. Won 2 of 2 weeks." in visitors["=1+1"]
    assert "Never missed" in visitors["=Away Label B"] and "Never missed" not in visitors["Away Label A"]
    assert set(certificates_for(schools.visitor, schools, "?names=nicknames")) == {"=1+1", *nicknames}
    assert list(certificates_for(use_card(schools.away[0]), schools)) == nicknames[:1]
    assert not certificates_for(use_card(schools.at_home[1]), schools)


def test_there_are_no_papers_before_the_end():
    schools = TwoSchools()
    for paper in ("certificates", "workbook"):
        assert "once the season has ended" in schools.host.page(f"{schools.page}{paper}/")


def test_the_corridor_needs_only_its_link_which_pupils_lack_and_the_owner_can_change(schools):
    passer_by, link = Visitor(), f"/corridor/{schools.league.screen_key}/"
    response = passer_by.http.get(link)
    assert "Won the season" in response.text and "Label" not in response.text and not response.cookies
    assert schools.league.code not in response.text
    assert link in schools.visitor.page(schools.page) and link not in use_card(schools.away[0]).page(
        schools.page
    )
    assert submit(schools.visitor, "change-league-screen", schools.league.pk).status_code == 404
    submit(schools.host, "change-league-screen", schools.league.pk)
    assert passer_by.http.get(link).status_code == 404
    assert passer_by.http.get(f"/corridor/{League.objects.get().screen_key}/").status_code == 200


def test_the_corridor_speaks_the_language_of_whoever_copied_its_link_or_else_its_browsers(schools):
    link = f"/corridor/{schools.league.screen_key}/"
    assert (
        f"{link}?language=de" in schools.host.http.get(schools.page, headers={"Accept-Language": "de"}).text
    )
    for query, spoken in (("?language=de", "de"), ("", "fr"), ("?language=xx", "en")):
        response = Visitor().http.get(link + query, headers={"Accept-Language": "fr"})
        assert f'<html lang="{spoken}">' in response.text and not response.cookies


def test_a_name_that_is_rude_in_the_pages_language_is_refused(schools):
    fields = {"name": "Hurensohn Liga", "houses": "Eulen\nWichser", "weeks": 2, "starts_next_week": "now"}
    response = schools.host.http.post("/leagues/new/houses/", fields, headers={"Accept-Language": "de"})
    assert {"name", "houses"} <= response.context["form"].errors.keys()
