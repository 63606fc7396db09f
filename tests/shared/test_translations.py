"""Every sentence is marked, and whole in every language."""

import gettext
import re
from collections import Counter

import pytest
from django.conf import settings
from django.test import Client
from django.utils import translation

from corpora.errors import Refusal
from games.shared.wording import worded
from scripts.catalogues import DOMAINS, LOCALE, compiled, forms_of, marked_sentences, read
from tests.support import unmarked
from tests.support.english import LANGUAGES, foreign_to

PLACEHOLDER = re.compile(r"%\(\w+\)s|(?<!\{)\{\w+(?:!r)?\}")
TAG = re.compile(r"</?[a-z][^>]*>")


@pytest.fixture(scope="module")
def marked():
    return marked_sentences()


def key_of(message):
    return message.context, *forms_of(message.id)


def faults_in(message):
    english, translated = forms_of(message.id), forms_of(message.string)
    if message.fuzzy or not all(translated):
        yield "untranslated"
        return
    wanted = set(PLACEHOLDER.findall(" ".join(english)))
    for number, form in enumerate(translated):
        # A singular may spell its number out.
        has, may_lack = set(PLACEHOLDER.findall(form)), message.pluralizable and number == 0
        if has - wanted or len(wanted - has) > may_lack:
            yield "placeholders"
        if Counter(TAG.findall(form)) not in [Counter(TAG.findall(each)) for each in english]:
            yield "markup"
        if "%(" in english[-1] and re.search(r"%(?!\(\w+\)s)", form.replace("%%", "")):
            yield "a lone %"
        if form in english and len(re.findall(r"\b[a-z]{3,} ", PLACEHOLDER.sub("", TAG.sub("", form)))) > 2:
            yield "left in English"


def test_no_sentence_in_the_source_is_unmarked():
    assert not list(unmarked.unmarked())


@pytest.mark.parametrize(
    ("finder", "bare", "marked"),
    [
        (unmarked.in_template, "<p>Play</p>", '<p>{% translate "Play" %}</p>'),
        (unmarked.in_template, '<a title="go"></a>', "<a title=\"{% translate 'go' %}\"></a>"),
        (unmarked.in_template, '{{ x|default:"No one" }}', '{{ x|default:_("No one") }}'),
        (unmarked.in_script, "show(`${n} points`);", 'show(ngettext("{count} point", "{count} points", n));'),
        (unmarked.in_python, 'show(f"You beat {name}")', 'show(_("You beat {name}").format(name=name))'),
    ],
)
def test_an_unmarked_sentence_is_found(finder, bare, marked):
    assert list(finder(bare)) and not list(finder(marked))


def test_english_and_decimal_commas_are_found_on_a_page():
    assert len(foreign_to("de", '<p title="Your name">Play again</p><rect x="1,5"/>')) == 3
    assert not foreign_to("de", '<p lang="en">Play again</p><p lang="de">Mit Gold</p><rect x="1.5"/>')


def test_each_language_that_is_offered_has_catalogues():
    assert {"en", *LANGUAGES} == dict(settings.LANGUAGES).keys() >= {"de", "es", "fr", "ru"}


@pytest.mark.parametrize("domain", DOMAINS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_catalogue_is_current_complete_and_compiled(marked, language, domain):
    path = LOCALE / language / "LC_MESSAGES" / f"{domain}.po"
    catalogue = read(path)
    assert set(map(key_of, catalogue)) == set(map(key_of, marked[domain])), "Run scripts/translations."
    assert not {each.id: faults for each in catalogue if each.id and (faults := list(faults_in(each)))}
    assert path.with_suffix(".mo").read_bytes() == compiled(catalogue), "Run scripts/translations."
    assert gettext.translation(domain, LOCALE, [language]).info()["language"] == language


def test_a_refusal_has_the_readers_words_and_numbers_and_a_command_keeps_english():
    refusal = Refusal("A class can have at most {most} pupils.", most=2000)
    with translation.override("de"):
        assert "2.000" in worded(refusal) and "Klasse" in worded(refusal)
        assert str(refusal) == "A class can have at most 2,000 pupils."


@pytest.mark.django_db
def test_the_browser_chooses_until_the_switch_does_and_the_admin_stays_english():
    client = Client(headers={"Accept-Language": "pl, de-AT;q=0.8, en;q=0.5"})
    assert '<html lang="de">' in client.get("/about/").text
    switch = client.get("/language/", headers={"Referer": "http://testserver/about/"})
    back = client.post("/language/", {"language": "ru", "next": switch.context["next"]}, follow=True)
    assert back.wsgi_request.path == "/about/" and '<html lang="ru">' in back.text
    assert client.post("/language/", {"language": "fr", "next": "https://example.org/"}).url == "/"
    assert client.get("/admin/")["Content-Language"] == "en"
