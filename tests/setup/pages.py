"""Fetching pages from a test's own server."""

import re

import httpx


def get(site, path, **headers):
    return httpx.get(site.url + path, headers=headers, trust_env=False, timeout=60)


def stylesheet_path(site):
    return re.search(r'href="(/static/[^"]+\.css)"', get(site, "/").text)[1]
