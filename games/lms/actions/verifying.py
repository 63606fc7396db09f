"""Checking a launch's token.

pylti1p3 checks the signature and the message's form. It would let a nonce be used again, take any token with
no expiry, look only at the first audience, and ignore `azp` and the target, so the rest is here.
"""

import json
import time
from typing import Any

from django.http import HttpRequest
from pydantic import ValidationError
from pylti1p3.contrib.django.message_launch import DjangoMessageLaunch
from pylti1p3.exception import LtiException
from pylti1p3.registration import Registration

from corpora.errors import Refusal
from games.lms.actions.keys import signing_keys
from games.lms.calling import Caller
from games.lms.claims import Claims, Message
from games.models import LmsLaunch, LmsPlatform

_CLOCKS_DIFFER_SECONDS = 60
_OLDEST_SECONDS = 600
_MESSAGE_TYPES = ("LtiResourceLinkRequest", "LtiDeepLinkingRequest")


def unacceptable(check: str) -> Refusal:
    # Translators: {check} is the technical name of what was wrong.
    return Refusal(
        "This site cannot accept what your course sent. Its operator will need this: {check}",
        code="unacceptable",
        check=check,
    )


def verified_message(request: HttpRequest, launch: LmsLaunch) -> Message:
    platform = launch.platform
    claims = _signed_claims(request, platform)
    now, audience = time.time(), {claims.aud} if isinstance(claims.aud, str) else set(claims.aud)
    # A deep-linking request need not name its target.
    targets = (launch.target, None) if claims.is_deep_linking else (launch.target,)
    checks = {
        "iss": claims.iss == platform.issuer,
        "aud": audience == {platform.client_id},
        "azp": claims.azp in (None, platform.client_id),
        "exp": claims.exp > now - _CLOCKS_DIFFER_SECONDS,
        "iat": now - _OLDEST_SECONDS < claims.iat < now + _CLOCKS_DIFFER_SECONDS,
        "nonce": claims.nonce == launch.nonce,
        "target_link_uri": claims.target_link_uri in targets,
        "message_type": claims.message_type in _MESSAGE_TYPES,
        f"deployment_id {claims.deployment_id}": claims.deployment_id in platform.deployment_ids,
    }
    for check, holds in checks.items():
        if not holds:
            raise unacceptable(check)
    message = claims.kept()
    if message.linking:
        Caller(platform.addresses).check(message.linking.deep_link_return_url)
    return message


class _Token(DjangoMessageLaunch):
    def signed_by(self, platform: LmsPlatform) -> dict[str, Any]:
        self.set_auto_validation(False).validate_jwt_format()
        header: object = self._jwt["header"]
        if not isinstance(header, dict):
            raise LtiException
        self._registration = Registration().set_key_set({"keys": signing_keys(platform, header.get("kid"))})
        # It would allow the clocks no difference at all.
        self.set_jwt_verify_options({"verify_aud": False, "verify_exp": False, "verify_iat": False})
        return dict(self.validate_jwt_signature().get_launch_data())


def _signed_claims(request: HttpRequest, platform: LmsPlatform) -> Claims:
    token = _Token(request, tool_config=None)
    try:
        body = token.signed_by(platform)
    except LtiException:
        raise unacceptable("signature") from None
    try:
        claims = Claims.model_validate_json(json.dumps(body))
        token.validate_message()
    except ValidationError as error:
        where = error.errors()[0]["loc"] or ("id_token",)
        raise unacceptable(str(where[0]).rpartition("/")[2]) from None
    except (LtiException, AttributeError) as error:  # It takes a claim that is null for a mapping.
        raise unacceptable(str(error)) from None
    return claims
