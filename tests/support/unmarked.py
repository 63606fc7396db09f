"""Finds English in the source that no translator would be shown.

`python -m tests.support.unmarked PATH…` lists it.
"""

import ast
import re
import sys
from html.parser import HTMLParser
from pathlib import Path

from django.template.base import Lexer, TokenType

from scripts.catalogues import PYTHON_MARKS, ROOT, python_files

# What only the operator, a program or an export's reader sees.
IN_ENGLISH = re.compile(
    r"""templates/admin/ | admin\.py$ | /exports/ | ^games/people/personal_data\.py$
    | ^guessgame/(cli|database|entrant|postgres|worker)/ | ^guessgame/\w+\.py$
    | ^guessgame/web/(addresses|logs|monitoring|server)\.py$ | metrics\.py$
    | ^games/accounts/nicknames\.py$ | ^games/shared/workbooks\.py$
    | ^corpora/reading/(docx|markup|matter|pdf|plain)\.py$ | ^corpora/(prepared|library/layouts)\.py$
    | ^games/classroom/registers/headings\.py$
    | ^corpora/machines/(download\.py|transformer/)
    | ^games/lms/(claims|actions/(registering|sending))\.py$
    | ^corpora/(starter|originals)/ | ^corpora/text/(?!languages)""",
    re.VERBOSE,
)
WORD = re.compile(r"[^\W\d_]{2,}")
PROSE = re.compile(
    r"^\W*[A-Z][a-z’]*( [\w’“{]|[a-z]{2}[.!?…]?$)"
    r"|[a-z]{2},? [a-z]+ [a-z]+[ ,.]|\} [a-z]{2,}\b|\b[a-z]{2,} \{"
)
SPOKEN_ATTRIBUTES = {
    "alt",
    "aria-label",
    "aria-roledescription",
    "aria-valuetext",
    "label",
    "placeholder",
    "title",
}
ENGLISH_FILTERS = re.compile(r"\|(pluralize|ordinal|date:[\"'](?![A-Z_]{6,}|c\b|Y-m-d|H:i))")
QUOTED = re.compile(r"""_\((?:"[^"]*"|'[^']*')\)|"([^"]*)"|'([^']*)'""")
INTERPOLATED = re.compile(r"\$\{(?:[^{}]|\{[^{}]*\})*\}")
SCRIPT_TOKEN = re.compile(
    rf"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\n])*"|'(?:\\.|[^'\n])*'|`(?:{INTERPOLATED.pattern}|[^`])*`|\w+"""
)
KEYS_AND_HEADERS = {"Alt", "Backspace", "Dead", "Delete", "End", "Enter", "Escape", "Home", "Space", "Tab"}
KEYS_AND_HEADERS |= {
    "Accept",
    "Cookie",
    "Host",
    "Lax",
    "Location",
    "Origin",
    "Process",
    "Referer",
    "Unidentified",
    "Vary",
}
FOR_NO_VISITOR = re.compile(r"(Error|Exception|Http404|compile|RawSQL|execute)$|^(logger|re|regex)\.")


class _Text(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found, self._left_alone = [], None

    def handle_starttag(self, tag, attributes):
        if tag in ("code", "pre", "script", "style") or ("translate", "no") in attributes:
            self._left_alone = self._left_alone or (tag not in ("input", "img") and tag)
            return
        for name, value in attributes:
            is_spoken = name in SPOKEN_ATTRIBUTES and WORD.search(value or "")
            if is_spoken or (name.startswith("data-") and PROSE.search(value or "")):
                self.found.append(value)

    def handle_endtag(self, tag):
        if tag == self._left_alone:
            self._left_alone = None

    def handle_data(self, data):
        if not self._left_alone and WORD.search(data):
            self.found.append(" ".join(data.split()))


def in_template(source):
    html, until = "", None
    for token in Lexer(source).tokenize():
        tag = token.contents.split()[0] if token.token_type is TokenType.BLOCK else None
        if until:
            until = None if tag == until else until
        elif token.token_type is TokenType.TEXT:
            html += token.contents
        elif token.token_type is not TokenType.COMMENT:
            until = f"end{tag}" if tag in ("blocktranslate", "comment") else None
            quoted = [one or other for one, other in QUOTED.findall(token.contents)]
            if tag not in ("translate", "blocktranslate"):
                yield from filter(PROSE.search, quoted)
            if ENGLISH_FILTERS.search(token.contents):
                yield token.contents
            html += "h1" if html.endswith(("<", "</")) else " "
    # A block that holds classes is not text.
    parser = _Text()
    parser.feed(html)
    classes = re.findall(r"{% block \w+_class %}(.*?){% endblock", source, re.DOTALL)
    classes = set(re.findall(r"[\w-]+", " ".join(classes)))
    yield from (text for text in parser.found if not set(text.split()) <= {*classes, "·"})


def in_script(source):
    marked = 0  # How many of the strings to come are a mark's own.
    for token in SCRIPT_TOKEN.findall(source):
        if token[0] in "\"'`":
            text = token[1:-1]
            if token[0] == "`":
                yield from in_script(" ".join(INTERPOLATED.findall(text)))
                text = INTERPOLATED.sub("{}", text)
            if not marked and PROSE.search(text) and text not in KEYS_AND_HEADERS:
                yield text
            marked = max(0, marked - 1)
        elif token[0] != "/":
            marked = {"gettext": 1, "ngettext": 2, "Error": 1}.get(token, 0)


def in_python(source):
    lines = source.splitlines()

    def search(node):
        match node:
            case (
                ast.Expr(value=ast.Constant())
                | ast.keyword(arg="help_text")
                | ast.FunctionDef(name="__str__")
            ):
                return
            case ast.Assign(targets=[ast.Name(id="__all__")]) | ast.Call(func=ast.Name(id="TypeVar")):
                return
            case ast.stmt() if lines[node.lineno - 1].endswith("# Not translated."):
                return
            case ast.Call() if FOR_NO_VISITOR.search(ast.unparse(node.func)):
                if not ast.unparse(node.func).endswith("ValidationError"):
                    return
            case ast.Call() if ast.unparse(node.func).rpartition(".")[2] in PYTHON_MARKS:
                for part in (*node.args, *node.keywords):
                    yield from () if isinstance(part, ast.Constant) else search(part)
                return
            case ast.JoinedStr() | ast.Constant(value=str()):
                parts = node.values if isinstance(node, ast.JoinedStr) else [node]
                text = "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in parts)
                is_code = re.search(r"SELECT|UPDATE|INSERT|DELETE|\(\?|\\[bswp]|<\w+ ", text)
                if PROSE.search(text) and not is_code and text not in KEYS_AND_HEADERS:
                    yield text
                return
            case ast.AnnAssign(value=value):
                yield from search(value) if value else ()
                return
        for name, field in ast.iter_fields(node):
            if name not in ("annotation", "returns", "slice", "bases"):
                for child in field if isinstance(field, list) else [field]:
                    yield from search(child) if isinstance(child, ast.AST) else ()

    return search(ast.parse(source))


def unmarked(paths=None):
    finders = {".html": in_template, ".js": in_script, ".py": in_python}
    every = [*python_files(), *(ROOT / "templates").rglob("*.html"), *(ROOT / "static").rglob("*.js")]
    for path in every:
        name = path.relative_to(ROOT).as_posix()
        if not IN_ENGLISH.search(name) and (
            not paths or any(Path(name).is_relative_to(each) for each in paths)
        ):
            yield from (f"{name}: {text[:100]!r}" for text in finders[path.suffix](path.read_text("utf-8")))


if __name__ == "__main__":
    print(*unmarked(sys.argv[1:]), sep="\n")
