"""Follows links to find forms, and sends each one twice at once. After each, the database is put back."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from copy import deepcopy
from functools import cache
from threading import Barrier
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup
from django.db import connection, transaction
from django.test import Client
from django.urls import resolve

from tests.support.emptying import KEPT

WRITE = re.compile(r"\s*(INSERT|UPDATE|DELETE)\b")
BUTTONS = "button:not([type=button]), input[type=submit]"


class Sending(NamedTuple):
    response: object
    writes: list
    cookies: object

    @property
    def answer(self):
        cookies = {name: each.value for name, each in self.response.cookies.items()}
        return self.response.status_code, self.response.get("Location"), cookies


class Explorer:
    def __init__(self, answers):
        """`answers` gives what to type in an empty box, by its name, or by its view's name and its own."""
        self.answers = answers
        self.sendings = {}  # Both, by who sent them, to which view, and by which button.
        self.templates = set()
        self.html = []  # Of each page, after its view's name.
        self._pages = set()
        self._dumps = {}

    def explore(self, who, cookies, paths):
        waiting = [(path, True) for path in paths]
        while waiting:
            path, is_named = waiting.pop(0)
            if is_named or (who, view_of(path)) not in self._pages:
                self._pages.add((who, view_of(path)))
                client = browser_with(cookies)
                page = client.get(path, follow=True)
                links = self._read(who, client.cookies, page)
                waiting += [(link, False) for link in links]

    def _read(self, who, cookies, page):
        """Tries the page's forms, and gives its links."""
        if "text/html" not in page.get("Content-Type", ""):
            return []
        self.templates |= {each.name for each in page.templates}
        self.html.append((view_of(page.wsgi_request.path), page.text))
        here, html = page.wsgi_request.get_full_path(), BeautifulSoup(page.text, "lxml")
        for form in html.select("form[method=post]"):
            buttons = form.select(BUTTONS) + html.select(f"button[form='{form.get('id')}']")
            for button in buttons:
                target = urljoin(here, button.get("formaction") or form.get("action", "")).split("#")[0]
                label = re.sub(r"\d+", "", f"{button.get('name', '')} {button.get('value', '')}").strip()
                key = (who if who == "stranger" else "player", view_of(target), label)
                if key not in self.sendings:
                    fields = self._filled_in(html, form, button, view_of(target))
                    self._try(key, who, cookies, target, fields, here)
        links = (urljoin(here, link["href"]).split("#")[0] for link in html.select("a[href]"))
        return [link for link in links if link.startswith("/") and not link.startswith("/static/")]

    def _try(self, key, who, cookies, target, fields, came_from):
        with database_put_back(self._dumps):
            self.sendings[key] = both = send_twice_at_once(cookies, target, fields, came_from)
            client, page = browser_with(both[1].cookies), both[1].response
            if page.status_code == 302:
                page = client.get(urljoin(target, page.url), follow=True)
            if who == "stranger" and page.wsgi_request.user.is_authenticated:
                who = "guest"
            links = self._read(who, client.cookies, page)
            self.explore_new(who, client.cookies, links)

    def explore_new(self, who, cookies, links):
        for link in links:
            if (who, view_of(link)) not in self._pages:
                self.explore(who, cookies, [link])

    def _filled_in(self, html, form, button, view):
        fields = {}
        controls = form.select("input, select, textarea") + html.select(f"input[form='{form.get('id')}']")
        for control in (*controls, button):
            name = control.get("name")
            if name and (control is button or control.get("type") not in ("submit", "file")):
                answer = self.answers.get((view, name), self.answers.get(name))
                if (value := value_of(control, answer)) is not None:
                    fields.setdefault(name, []).append(value)
        return fields


def value_of(control, answer):
    if control.get("type") in ("checkbox", "radio"):
        return control.get("value", "on") if control.has_attr("checked") or answer is True else None
    if control.name == "select":
        chosen = control.select_one("option[selected]") or control.select_one("option")
        return answer or (chosen and chosen.get("value"))
    shown = control.text.lstrip("\n") if control.name == "textarea" else control.get("value")
    return shown or answer or ""


def view_of(path):
    return resolve(urlsplit(path).path).view_name


def browser_with(cookies):
    client = Client(enforce_csrf_checks=True)
    client.cookies = deepcopy(cookies)
    return client


def send_twice_at_once(cookies, target, fields, came_from):
    both_ready = Barrier(2)

    def send(_):
        client, writes = browser_with(cookies), []

        def note(execute, sql, *arguments):
            writes.extend([sql] if WRITE.match(str(sql)) else [])
            return execute(sql, *arguments)

        both_ready.wait()
        try:
            with connection.execute_wrapper(note):
                response = client.post(target, fields, headers={"Referer": f"http://testserver{came_from}"})
        finally:
            connection.close()
        return Sending(response, writes, client.cookies)

    with ThreadPoolExecutor(2) as threads:
        return list(threads.map(send, range(2)))


@contextmanager
def database_put_back(dumps):
    """`dumps` keeps each table's rows by its version, since most are untouched from one form to the next."""
    before = table_versions()
    with connection.cursor() as cursor:
        for table, version in before - dumps.keys():
            cursor.execute(f"SELECT coalesce(json_agg(t), '[]')::text FROM {table} t")
            (dumps[table, version],) = cursor.fetchone()
    yield
    changed = {table: dumps[table, version] for table, version in before - table_versions()}
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # No foreign keys, so any order.
        for table, rows in changed.items():
            cursor.execute(f"DELETE FROM {table}")
            cursor.execute(
                f"INSERT INTO {table} SELECT * FROM json_populate_recordset(NULL::{table}, %s)", [rows]
            )


def table_versions():
    with connection.cursor() as cursor:
        cursor.execute(versions_query())
        return set(cursor.fetchall())


@cache
def versions_query():
    """A row's `xmin` is the transaction that last wrote it."""
    tables = set(connection.introspection.table_names()) - KEPT
    one = "SELECT '{0}', count(*) || ' ' || coalesce(sum(xmin::text::bigint), 0) FROM {0}"
    return " UNION ALL ".join(map(one.format, tables))
