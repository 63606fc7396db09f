"""This site's key pair, and platforms' public keys."""

import logging
from datetime import timedelta
from typing import Any

from django.utils import timezone
from pydantic import BaseModel, Field
from pylti1p3.dynamic_registration import generate_key_pair
from pylti1p3.registration import Registration

from games.lms.calling import Caller
from games.lms.claims import Id, Url
from games.lms.troubles import Trouble
from games.models import LmsPlatform, ToolKey

logger = logging.getLogger(__name__)

_KEY_BITS = 2048
_KEYS_LIFETIME = timedelta(hours=1)
_BETWEEN_FETCHES = timedelta(seconds=10)  # So that forged tokens cannot set this site calling.


class _Key(BaseModel):
    kty: Id
    kid: Id | None = None
    alg: Id = "RS256"
    n: Url | None = None
    e: Url | None = None


class _KeySet(BaseModel):
    keys: list[_Key] = Field(max_length=100)


def tool_key() -> ToolKey:
    if key := ToolKey.objects.first():
        return key
    private, public = generate_key_pair(_KEY_BITS)
    return ToolKey.objects.get_or_create(pk=1, defaults={"private_pem": private, "public_pem": public})[0]


def registration_with(platform: LmsPlatform) -> Registration:
    """For signing what is sent to it."""
    key = tool_key()
    return (
        Registration()
        .set_issuer(platform.issuer)
        .set_client_id(platform.client_id)
        .set_auth_token_url(platform.token_url)
        .set_auth_audience(platform.token_audience)
        .set_tool_private_key(key.private_pem)
        .set_tool_public_key(key.public_pem)
    )


def signing_keys(platform: LmsPlatform, wanted_id: object) -> list[Any]:
    """Only RS256 ones, since pylti1p3 takes any algorithm. The last known serve while it is down."""
    is_known = any(key["kid"] == wanted_id for key in platform.keys)
    fresh_since = timezone.now() - (_KEYS_LIFETIME if is_known else _BETWEEN_FETCHES)
    if platform.keys_checked_at is None or platform.keys_checked_at < fresh_since:
        try:
            keys = Caller(platform.addresses).get(platform.keys_url).read_as(_KeySet).keys
            usable = (key for key in keys if (key.kty, key.alg) == ("RSA", "RS256") and key.n and key.e)
            platform.keys = [key.model_dump() for key in usable]
        except Trouble as trouble:
            logger.warning("Could not fetch the keys of %s. %s", platform, trouble)
            if not is_known:
                raise
        finally:
            stored = LmsPlatform.objects.filter(pk=platform.pk)
            stored.update(keys=platform.keys, keys_checked_at=timezone.now())
    return list(platform.keys)
