"""The lint has to refuse what the oldest browsers lack, whatever its plugins' next versions think."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.operating.daemons import program

ROOT = Path(__file__).parents[2]
TOO_NEW_CSS = """\
:root { --ink: light-dark(#000, #fff); }
a:has(b) { top: 0; }
@media (width < 30rem) { a { top: 0; } }
a { b { top: 0; } }
a { height: 100dvh; }
a { translate: 1px; }
a { align-content: safe center; }
a { overflow-wrap: anywhere; }
a { color: color-mix(in srgb, red, blue); }
"""
TOO_NEW_JS = """\
fetch("/", { signal: AbortSignal.timeout(1) });
export const last = (list) => list.at(-1);
structuredClone({});
document.body.inert = true;
document.body.ariaBusy = "true";
onsubmit = (event) => event.submitter;
new FormData(document.forms[0], document.body);
/(?<=a)b/.test("");
"""


@pytest.mark.parametrize(
    ("command", "findings", "source"),
    [
        ("stylelint --formatter json --stdin-filename static/new.css", "warnings", TOO_NEW_CSS),
        ("eslint --format json --stdin-filename static/new.js", "messages", TOO_NEW_JS),
    ],
    ids=["css", "js"],
)
def test_every_line_that_an_old_browser_would_fail_on_is_refused(command, findings, source, tmp_path):
    if not (ROOT / "node_modules").exists():
        pytest.skip("scripts/lint has not yet installed the linters")
    report = tmp_path / "report.json"
    arguments = [program("npx"), "--no", "--", *command.split(), "--stdin", "--output-file", report]
    linted = subprocess.run(arguments, input=source, text=True, cwd=ROOT, capture_output=True)
    assert linted.returncode
    [file] = json.loads(report.read_text())
    assert {finding["line"] for finding in file[findings]} == set(range(1, source.count("\n") + 1))
