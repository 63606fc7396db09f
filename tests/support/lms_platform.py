"""A small LMS on loopback. Its logins, launches, deep linking, access tokens and score service are
`lti1p3platform`'s; its pages, its gradebook and dynamic registration, which that library lacks, are ours.

To try it by hand: `python -m tests.support.lms_platform [PORT]`. Its users are simulated.
"""

import json
import sys
import time
from datetime import datetime
from functools import cache
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.request import Request
from lti1p3platform.score import UpdateScoreStatus
from lti1p3platform.service_connector import AssignmentsGradesService
from pylti1p3.dynamic_registration import generate_key_pair

ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership#"
TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
USERS = {
    "teacher": ("Simulated Teacher", "Instructor"),
    "colleague": ("Simulated Colleague", "Instructor"),
    "student": ("Simulated Student", "Learner"),
    "classmate": ("Simulated Classmate", "Learner"),
}
MOODS = ("well", "slow", "refusing", "faulty")
CLIENT_ID, DEPLOYMENT_ID, REGISTRATION_TOKEN = "client-1", "deployment-1", "may-register"


@cache
def key_pair(whose="platform"):
    return generate_key_pair(2048)


class _Configuration(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, registration):
        self._registration = registration

    def get_registration_by_params(self, **_):
        return self._registration


class _Request(Request):
    def build_metadata(self, request):
        return request


class _Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, **hint):
        self._lti_message_hint = json.dumps(hint)

    def get_redirect(self, url):
        return url


class _Launch(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data, **_):
        return launch_data


class _Scores(AssignmentsGradesService):
    def update_score(self, line_item_id, score):
        """As Moodle does, it compares whole seconds."""
        key, seconds = (line_item_id, score["userId"]), _seconds(score)
        if key in self.gradebook and _seconds(self.gradebook[key]) >= seconds:
            return UpdateScoreStatus.OLD_TIMESTAMP
        self.gradebook[key] = score
        return UpdateScoreStatus.SUCCESS

    find_lineitems = find_lineitem = create_lineitem = update_lineitem = delete_lineitem = get_results = None


def _seconds(score):
    return int(datetime.fromisoformat(score["timestamp"]).timestamp())


class Platform:
    """When `slow`, it holds each score until `release` is set, and then takes it."""

    def __init__(self, port=0):
        self.port, self.mood, self.release = port, "well", Event()
        self.items, self.gradebook, self.scores, self.answers, self.paths = [], {}, [], [], []
        self.users, self.replies = dict(USERS), {}
        self.start()
        self.url = f"http://localhost:{self.port}"
        private, public = key_pair()
        self.registration = Registration().set_iss(self.url).set_client_id(CLIENT_ID)
        self.registration.set_deployment_id(DEPLOYMENT_ID)
        self.registration.set_platform_private_key(private).set_platform_public_key(public)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.release.set()
        self.stop()

    def start(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), _Handler)
        self._server.platform, self.port = self, self._server.server_port
        Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    @property
    def library(self):
        return _Configuration(registration=self.registration)

    def grades(self):
        return {key: (score["scoreGiven"], score["scoreMaximum"]) for key, score in self.gradebook.items()}

    def login_url(self, user, item="", course="course-1"):
        """The item is an assignment's number, "new" for deep linking, or empty for the course's own link."""
        login = _Login(None, self.library)
        login.set_lti_message_hint(item=str(item), course=course)
        return login.initiate_login(user)

    def vouch(self, asked):
        """The form that answers an authentication request."""
        hint, user = json.loads(asked["lti_message_hint"]), asked["login_hint"]
        launch, item = _Launch(_Request({"get_data": asked}), self.library), hint["item"]
        name, role = self.users[user]
        launch.set_user_data(user, [ROLE + role], name, f"{user}@school.example")
        launch.set_launch_context_claim(hint["course"], context_title="Information Theory")
        if item == "new":
            launch.set_dl(f"{self.url}/linked?course=1", extra_data={"opaque": 7})
        else:
            launch.set_resource_link_claim(f"link-{item}")
        if item.isdecimal():
            launch.set_custom_parameters_claim(self.items[int(item)]["custom"])
            launch.set_ags(f"{self.url}/columns", f"{self.url}/columns/{item}?type_id=1")
        return launch.lti_launch()

    def take_answer(self, form):
        self.answers.append(self.library.tool_validate_and_decode(form["JWT"]))
        self.items += self.library.validate_deeplinking_resp(form)

    def know_tool(self, login_url, launch_url, keys_url):
        self.registration.set_oidc_login_url(login_url).set_tool_key_set_url(keys_url)
        self.registration.set_launch_url(launch_url).set_deeplink_launch_url(launch_url)

    def answer(self, path, query, headers, body):
        """Gives a status, and a page or some JSON."""
        self.paths.append(path)
        if path in self.replies:
            return self.replies[path]
        if path in ("/configuration", "/registration"):
            is_allowed = headers["Authorization"] == f"Bearer {REGISTRATION_TOKEN}"
            return (200, self._registering(body)) if is_allowed else (401, {})
        if path == "/keys":
            return 200, self.library.get_jwks()
        if path == "/token":
            return 200, self.library.get_access_token(dict(parse_qsl(body)))
        if path.endswith("/scores"):
            return self._score(path.split("/")[2], headers, json.loads(body)), None
        if path == "/auth":
            form = self.vouch(query)
            fields = "".join(
                f'<input type=hidden name={each} value="{form[each]}">' for each in ("state", "id_token")
            )
            sending = "<script>document.forms[0].submit()</script>"
            return 200, f'<form method=post action="{escape(form["launch_url"])}">{fields}</form>{sending}'
        if path == "/linked":
            self.take_answer(dict(parse_qsl(body)))
            # As Moodle does, it tells the page around the frame.
            return (
                200,
                "<script>parent.document.querySelector('h1').textContent = 'Assignment added'</script>",
            )
        return 200, self._page(path, query)

    def _registering(self, body):
        if not body:
            endpoints = {"authorization": "auth", "token": "token", "registration": "registration"}
            named = {f"{name}_endpoint": f"{self.url}/{path}" for name, path in endpoints.items()}
            return named | {"issuer": self.url, "jwks_uri": f"{self.url}/keys"}
        self.tool = tool = json.loads(body)
        self.know_tool(tool["initiate_login_uri"], tool[TOOL]["target_link_uri"], tool["jwks_uri"])
        return tool | {"client_id": CLIENT_ID, TOOL: tool[TOOL] | {"deployment_id": DEPLOYMENT_ID}}

    def _score(self, column, headers, score):
        self.scores.append(score)
        if self.mood in ("refusing", "faulty"):
            return 422 if self.mood == "refusing" else 503
        if self.mood == "slow":
            self.release.wait()
        request = _Request({"method": "POST", "headers": headers, "json": score})
        service = _Scores(request, self.library, f"{self.url}/columns")
        service.gradebook = self.gradebook
        return service.handle_resp(service.handle_update_score, line_item_id=column).code

    def _page(self, path, query):
        if path in ("/open", "/register"):
            asking = {
                "openid_configuration": f"{self.url}/configuration",
                "registration_token": REGISTRATION_TOKEN,
            }
            source = self.login_url(**query) if path == "/open" else f"{query['link']}?{urlencode(asking)}"
            return (
                f'<h1>A course</h1><p><a href="/">Back to the course</a></p>'
                f'<iframe src="{escape(source)}" style="width: 95%; height: 24rem"></iframe>'
                "<script>onmessage = ({data}) => data.subject == 'org.imsglobal.lti.close'"
                " && (location = '/')</script>"
            )
        if query.get("mood") in MOODS:
            self.mood = query["mood"]
            self.release.clear() if self.mood == "slow" else self.release.set()
        links = {"": "The game", "new": "Add an assignment"} | {
            n: each["title"] for n, each in enumerate(self.items)
        }
        people = "".join(
            f"<p>{name}: "
            + " · ".join(f'<a href="/open?user={user}&item={n}">{escape(t)}</a>' for n, t in links.items())
            for user, (name, _) in self.users.items()
        )
        grades = "".join(
            f"<li>{user}, {column}: {a:g}/{b:g}" for (column, user), (a, b) in self.grades().items()
        )
        moods = " · ".join(f'<a href="/?mood={each}">{each}</a>' for each in MOODS)
        return (
            "<h1>A simulated LMS</h1>"
            "<form action=/register><label>Registration link <input name=link></label>"
            "<button>Register</button></form>"
            f"{people}<h2>Gradebook</h2><ul>{grades}</ul><p>It is {self.mood}. Make it: {moods}"
        )


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address, body = (
            urlsplit(self.path),
            self.rfile.read(int(self.headers["Content-Length"] or 0)).decode(),
        )
        query = dict(parse_qsl(address.query))
        status, reply = self.server.platform.answer(address.path, query, self.headers, body)
        is_page = isinstance(reply, str)
        head = "<!DOCTYPE html><meta charset=utf-8><meta name=viewport content='width=device-width'>"
        content = (head + reply if is_page else "" if reply is None else json.dumps(reply)).encode()
        try:
            self.send_response(status)
            self.send_header("Content-Type", "text/html" if is_page else "application/json")
            self.send_header("Content-Length", len(content))
            self.end_headers()
            self.wfile.write(content)
        except ConnectionError:
            pass  # The tool has stopped waiting.

    do_POST = do_GET

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    with Platform(int(sys.argv[1]) if sys.argv[1:] else 8200) as platform:
        print(
            f"Make an LMS registration link for {platform.url} in the admin, and paste it there.", flush=True
        )
        while True:
            time.sleep(3600)
