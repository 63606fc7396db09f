"""The real server, with pages that stream from the database. Its one argument is the port."""

import sys

import django
from django.conf import settings
from django.db import connection
from django.http import JsonResponse, StreamingHttpResponse
from django.urls import path

LINE_BYTES = 1000
streams = {}


def lines(name, count, fail_at):
    streams[name] = progress = {"read": 0, "closed": False}
    try:
        with connection.chunked_cursor() as cursor:
            cursor.execute("SELECT generate_series(1, %s)", [count])
            for (number,) in cursor:
                if number == fail_at:
                    raise RuntimeError("The stream broke.")
                progress["read"] = number
                yield f"{number:<{LINE_BYTES - 1}}\n"
    finally:
        progress["closed"] = True


urlpatterns = [
    path("streams/", lambda request: JsonResponse(streams)),
    path(
        "<name>/<int:count>/<int:fail_at>/",
        lambda request, **rest: StreamingHttpResponse(lines(**rest), "text/plain"),
    ),
]

if __name__ == "__main__":
    django.setup()
    from guessgame.web import protocols
    from guessgame.web.server import run_server

    settings.ROOT_URLCONF = __name__
    protocols.LONGEST_STALL_SECONDS = 2
    run_server("127.0.0.1", int(sys.argv[1]), lambda: print("Listening", flush=True))
