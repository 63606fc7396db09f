import pytest

from guessgame.accounts.rosters import RosterRefusedError, read_roster


@pytest.fixture
def committed_database():
    """Not needed here."""


@pytest.mark.parametrize(
    ("pasted", "labels"),
    [
        ("\ufeffZoë\r\n\r\n 李 \nLee, Jr\n\t\nO’Neil\xa0 Pat\n", ["Zoë", "李", "Lee, Jr", "O’Neil Pat"]),
        ("Sam\nsam\nSa\u200bm\nSam (2)", ["Sam", "sam (2)", "Sam (3)", "Sam (2) (2)"]),
        ("1\tAnn\tLee\tann@school.example\n2\tBo\t\t03/04/2011", ["Ann Lee", "Bo"]),
        ("Surname\tFirst name\tForm\nLee\tAnn\t10B\nWu\tBo\t10C", ["Lee Ann", "Wu Bo"]),
        ("Name\nAnn\nBo", ["Ann", "Bo"]),
        ('"Lee, Jr",Ann\n"Wu",Bo', ["Lee, Jr Ann", "Wu Bo"]),
        ("Lee;Ann\nWu;Bo", ["Lee Ann", "Wu Bo"]),
        ("Ann, Bo Lee, Jr, Cy", ["Ann", "Bo Lee, Jr", "Cy"]),
        ("Ann <a@school.example>; Bo <b@school.example>", ["Ann", "Bo"]),
        ("Lee, Ann", ["Lee, Ann"]),
        ("1. Ann\n2) Bo\n- Cy\n-Di\n=1+1", ["Ann", "Bo", "Cy", "-Di", "=1+1"]),
        ("101\n102", ["101", "102"]),
    ],
)
def test_names_are_read_as_people_paste_them(pasted, labels):
    assert read_roster(pasted) == labels


@pytest.mark.parametrize(
    ("pasted", "reason"),
    [(" \n", "no names"), ("a@school.example", "no names"), ("Al\n" * 501, "500"), ("x" * 75, "74")],
    ids=["blank", "addresses", "too many", "too long"],
)
def test_a_list_that_cannot_be_used_is_refused_with_the_reason(pasted, reason):
    with pytest.raises(RosterRefusedError, match=reason):
        read_roster(pasted)
