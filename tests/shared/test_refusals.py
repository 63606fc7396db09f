import ast
from pathlib import Path
from string import Formatter

from corpora.errors import Refusal

ROOT = Path(__file__).parents[2]


def refusals_in_the_source():
    for package in ("corpora", "games", "guessgame"):
        for path in (ROOT / package).rglob("*.py"):
            source = path.read_text("utf-8")
            for node in ast.walk(ast.parse(source)) if "Refusal(" in source else ():
                if isinstance(node, ast.Call) and ast.unparse(node.func) == "Refusal":
                    yield f"{path.relative_to(ROOT)}:{node.lineno}", node


def test_every_refusal_is_a_plain_sentence_with_data_for_each_placeholder():
    calls = list(refusals_in_the_source())
    assert len(calls) > 100
    for place, call in calls:
        [sentence], data = call.args, {keyword.arg for keyword in call.keywords} - {"code"}
        assert isinstance(sentence, ast.Constant | ast.Name | ast.Attribute), place
        if isinstance(sentence, ast.Constant):
            assert {name for _, name, _, _ in Formatter().parse(sentence.value) if name} <= data, place


def test_braces_in_what_someone_typed_stay_text():
    refusal = Refusal("“{title}” has {most} passages.", title="{most} {0.__class__}", most=2000)
    assert str(refusal) == "“{most} {0.__class__}” has 2,000 passages."
