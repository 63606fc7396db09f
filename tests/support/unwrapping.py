"""Tests see pages as a reader does, without the formatter's line breaks."""

import re

import httpx
import pytest
from django.http import HttpResponse, StreamingHttpResponse

_BLOCK = r"(?:p|h[123]|li|t[dhr]|d[dt]|div|summary|caption|figcaption|blockquote|option)\b"
_BREAK = r"(?<! ) *\n\s* "
_AT_AN_EDGE = re.compile(rf"(<{_BLOCK}[^>]*>){_BREAK}|{_BREAK}(?=>|</{_BLOCK})")


def unwrapped(html):
    return re.sub(_BREAK, " ", _AT_AN_EDGE.sub(r"\1", html))


@pytest.fixture(scope="session", autouse=True)
def pages_unwrapped():
    """Otherwise a test that a sentence is absent would pass whenever a break fell inside it."""

    def text(response):
        body = (
            response.getvalue() if isinstance(response, StreamingHttpResponse) else response.content
        ).decode()
        return unwrapped(body) if "text/html" in response.headers.get("Content-Type", "") else body

    with pytest.MonkeyPatch.context() as patch:
        for response in (HttpResponse, StreamingHttpResponse, httpx.Response):
            patch.setattr(response, "text", property(text), raising=False)
        yield
