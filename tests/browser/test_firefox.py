import pytest

from tests.browser.firefox import running_firefox
from tests.operating.daemons import program


@pytest.fixture
def firefox(tmp_path):
    with running_firefox(program("firefox-esr"), tmp_path) as browser:
        yield browser


def button(label):
    return f"[...document.querySelectorAll('button')].find((each) => each.textContent.trim() === '{label}')"


def test_a_round_is_played_in_firefox_through_the_keys_that_open_quick_find(firefox, live_site):
    firefox.goto(live_site.url)
    firefox.click(button("Play"))
    firefox.wait_for("document.activeElement?.role === 'application'")
    attempt = firefox.evaluate("document.getElementById('board').dataset.attempt")
    text = live_site.text_of(attempt)[:60]

    firefox.evaluate("window.left = ''; onkeypress = (event) => void (left += event.key)")
    firefox.type("'/")
    assert firefox.evaluate("left") == "", "these keys were left to the browser"

    firefox.click(button(text[0]))
    for start in range(1, 60, 15):
        firefox.wait_for(f"document.getElementById('progress').value === {start}")
        firefox.type(text[start : start + 15])
    firefox.wait_for("document.querySelector('.result')")
    assert "6,000" in firefox.evaluate("document.body.innerText")
    assert live_site.guesses_of(attempt) == list(text)
    assert not firefox.errors
