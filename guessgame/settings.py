"""Django's settings. The environment variables read here are listed in docs/operating.md."""

import os
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.conf import global_settings
from django.http.request import split_domain_port

from guessgame import environment
from guessgame.data_directory import stored_secret_key, writable_data_directory
from guessgame.database.url import PooledConnection, django_connection_settings
from guessgame.web.static_version import static_version

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_DIR = writable_data_directory()
DEBUG = environment.is_switched_on("GUESSGAME_DEBUG")
SECRET_KEY = os.environ.get("GUESSGAME_SECRET_KEY") or stored_secret_key(DATA_DIR)

# Addresses

PUBLIC_URL = environment.public_url()
# `guessgame serve --lan` sets these two variables.
LAN_URL = os.environ.get("GUESSGAME_LAN_URL", "")
_ON_LAN = environment.is_switched_on("GUESSGAME_LAN")

# On loopback, refusing other names stops a web page from reaching the game by rebinding its own.
ALLOWED_HOSTS = ["*"] if _ON_LAN else [".localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
LISTEN_ADDRESS = environment.listen_address()
if LISTEN_ADDRESS not in ("127.0.0.1", "0.0.0.0"):
    ALLOWED_HOSTS.append(LISTEN_ADDRESS)  # Health checks and Prometheus ask each process directly.
TRUSTED_PROXIES = environment.trusted_proxies()
PEOPLE_PER_ADDRESS = environment.people_per_address()
METRICS_TOKEN = os.environ.get("GUESSGAME_METRICS_TOKEN", "")

# The application

LIBRARY_IS_ON = not environment.is_switched_on("GUESSGAME_NO_LIBRARY")  # `serve --no-library` sets it.
# The folders of `games` that have pages. Each has a `urls.py`, and may have `tags/` and `jobs.py`.
FEATURES = (
    "home",
    "people",
    "lms",
    "lab",
    "texts",
    "leagues",
    "arena",
    "classroom",
    "rooms",
    "boards",
    "sentences",
    "play",
    "accounts",
)
INSTALLED_APPS = [
    "daphne",  # makes `manage.py runserver` serve sockets
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "procrastinate.contrib.django",
    "axes",
    "games.accounts",
    "corpora",
    "games",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "guessgame.web.languages.PageLanguage",
    "guessgame.web.going_back.fresh_pages",
    "guessgame.web.sent_twice.answer_once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "games.accounts.here.say_who_is_here",
    "games.accounts.sessions.renew_daily",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
    "games.shared.explaining.ExplainRefusals",
    "games.leagues.middleware.CloseWeeksFirst",
]
ROOT_URLCONF = "guessgame.urls"
ASGI_APPLICATION = "guessgame.asgi.application"
AUTH_USER_MODEL = "accounts.Player"
CHANNEL_LAYERS: dict[str, dict[str, object]] = {
    "default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}
}
if _redis_url := environment.redis_url():
    _redis = {"address": _redis_url, "socket_connect_timeout": 1, "health_check_interval": 10}
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [_redis], "prefix": "guessgame"},
    }
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["django.templatetags.i18n", "django.templatetags.l10n", "games.shared.wording"],
            "libraries": {
                tags.stem: f"games.{tags.parts[-3]}.tags.{tags.stem}"
                for tags in _PACKAGE.parent.glob("games/*/tags/[a-z]*.py")
            },
        },
    }
]
TIME_ZONE = environment.time_zone()

# The languages of pages. Those of texts are in `corpora/text/languages.py`.

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("de", "Deutsch"), ("fr", "Français"), ("es", "Español"), ("ru", "Русский")]
LOCALE_PATHS = [_PACKAGE / "locale"]

# The database

# Pages run two at a time unless one is slow. Each in progress takes a thread and a connection.
CONCURRENT_HTTP_REQUESTS = 8
# What the requests leave of the pool is for the live path's queries.
DATABASE_POOL: dict[str, object] = {"min_size": 2, "max_size": CONCURRENT_HTTP_REQUESTS + 20, "timeout": 10}
# Left to back off for minutes, the pool would stay dead long after an outage.
DATABASE_POOL["reconnect_timeout"] = 2
DATABASE_POOL["connection_class"] = PooledConnection
DATABASES = {"default": {"ENGINE": "django.db.backends.postgresql", "CONN_HEALTH_CHECKS": True}}
# `guessgame.database.starting.running_database` sets the variable when the private cluster is used.
if _database_url := os.environ.get("DATABASE_URL"):
    DATABASES["default"] |= django_connection_settings(_database_url, pool=DATABASE_POOL)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Signing in

SESSION_ENGINE = "games.accounts.session_store"
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "progress"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
    "games.accounts.throttling.RecoveryCodeBackend",
]
_VALIDATORS = "django.contrib.auth.password_validation"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"{_VALIDATORS}.MinimumLengthValidator"},
    {"NAME": f"{_VALIDATORS}.CommonPasswordValidator"},
    {"NAME": f"{_VALIDATORS}.NumericPasswordValidator"},
    {"NAME": f"{_VALIDATORS}.UserAttributeSimilarityValidator", "OPTIONS": {"user_attributes": ["name"]}},
]
# Never by address alone, which a whole school shares. Trying during the wait does not lengthen it.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=2)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_USERNAME_FORM_FIELD = "username"
AXES_USERNAME_CALLABLE = "games.accounts.throttling.counter_name"
AXES_LOCKOUT_CALLABLE = "games.accounts.throttling.too_many_tries"
AXES_SENSITIVE_PARAMETERS = ["name", "code", "new_password", "next", "csrfmiddlewaretoken"]
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

# Cookies and headers

# Cookies ignore ports, so Django's default names would clash with any other site on localhost.
SESSION_COOKIE_NAME = "guessgame_session"
CSRF_COOKIE_NAME = "guessgame_csrf"
LANGUAGE_COOKIE_NAME = "guessgame_language"
LANGUAGE_COOKIE_SAMESITE = "Lax"
MESSAGE_STORAGE = "guessgame.web.sent_twice.Messages"
CSRF_FAILURE_VIEW = "guessgame.web.going_back.refuse_stale_form"
# A guest's session is their only key to their scores. Browsers keep no cookie longer than this.
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 400 * 24 * 60 * 60
_HTTPS_ONLY = PUBLIC_URL.startswith("https:") and not _ON_LAN
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = _HTTPS_ONLY
# `guessgame.web.proxy` says which requests came over https.
SECURE_SSL_REDIRECT = _HTTPS_ONLY
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc or None
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _HTTPS_ONLY else 0
# Django would have that cover subdomains and be preloaded, which would bind a school's other sites.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Over plain http, browsers ignore this header and log an error.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None if _ON_LAN or PUBLIC_URL.startswith("http:") else "same-origin"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# Static files

STATICFILES_DIRS = [_ASSETS / "static"]
STATICFILES_FINDERS = [*global_settings.STATICFILES_FINDERS, "guessgame.web.languages.CatalogueFinder"]
# The version is in the directory, not in each name, so that modules' relative imports carry it too.
_STATIC_VERSION = static_version(_ASSETS / "static", *LOCALE_PATHS)
STATIC_URL = f"/static/{_STATIC_VERSION}/"
STATIC_ROOT = DATA_DIR / "static" / _STATIC_VERSION
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "guessgame.web.stylesheets.JoiningStorage"},
}
MEDIA_ROOT = DATA_DIR / "media"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "()": "guessgame.web.logs.RedactingFormatter",
            "fmt": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {
        "refused_host": {"()": "guessgame.web.logs.RefusedHostAdvice"},
        "redis_outage": {"()": "guessgame.web.logs.RedisOutage"},
        "repeats": {"()": "guessgame.web.logs.Repeats"},
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["repeats"]}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # Django warns of every 404 and 403, which are visitors' mistakes and not the operator's.
        "django": {"handlers": [], "level": "INFO" if DEBUG else "ERROR"},
        "axes": {"level": "ERROR"},
        "twisted": {"level": "ERROR"},
        "channels_redis.pubsub": {"level": "WARNING", "filters": ["redis_outage"]},
        "games.rooms.actions.announce": {"filters": ["redis_outage"]},
        # It warns of each connection lost, where `guessgame.database.watch` says it once.
        "psycopg.pool": {"level": "ERROR"},
        "django.security.DisallowedHost": {"filters": ["refused_host"]},
    },
}
