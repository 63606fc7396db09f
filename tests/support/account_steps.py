"""What a visitor does on the account pages."""

import re

PASSWORD = "tide boat gull"


def register(visitor, name, password=PASSWORD):
    return visitor.http.post("/register/?next=/account/", {"name": name, "password": password}, follow=True)


def sign_in(visitor, name, password=PASSWORD, path="/sign-in/"):
    return visitor.http.post(path, {"name": name, "password": password})


def code_in(response):
    return re.search(r"\w{5}(?:-\w{5}){3}(?=<)", response.text)[0]


def finish(visitor):
    visitor.resume()
    while visitor.position < 60:
        assert visitor.guess(None)["type"] == "verdict"
