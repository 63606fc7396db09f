"""Dynamic registration: a platform registers itself, with a link that the operator has made for it."""

import json
from datetime import timedelta
from typing import Annotated, Any
from urllib.parse import urlsplit

from django.db import transaction
from django.utils import timezone
from pydantic import BaseModel, Field

from corpora.errors import Refusal
from games.accounts.tokens import new_token, token_hash
from games.lms.addresses import Tool
from games.lms.calling import Caller
from games.lms.claims import SCORE_SCOPE, Id, Url
from games.models import LmsInvitation, LmsPlatform

INVITATION_LIFETIME = timedelta(days=7)

_TOOL_CONFIGURATION = "https://purl.imsglobal.org/spec/lti-tool-configuration"
_NAME = "The Shannon Game"

_Endpoint = Annotated[Url, Field(max_length=500)]


class _Configuration(BaseModel):
    issuer: Id
    authorization_endpoint: _Endpoint
    token_endpoint: _Endpoint
    jwks_uri: _Endpoint
    registration_endpoint: Url


class _Deployment(BaseModel, coerce_numbers_to_str=True):
    deployment_id: Id | None = None


class _Registered(_Deployment):
    client_id: Id
    tool: _Deployment = Field(_Deployment(), validation_alias=_TOOL_CONFIGURATION)


def issue(invitation: LmsInvitation) -> str:
    """Gives the token of its link."""
    token = new_token()
    invitation.token_hash, invitation.expires_at = token_hash(token), timezone.now() + INVITATION_LIFETIME
    invitation.save()
    return token


def open_invitation(token: str) -> LmsInvitation:
    invitations = LmsInvitation.objects.filter(token_hash=token_hash(token), expires_at__gt=timezone.now())
    if invitation := invitations.select_for_update(skip_locked=True).first():
        return invitation
    raise Refusal("That link has expired or been used. Ask the operator for another.")


@transaction.atomic
def register(token: str, tool: Tool, openid_configuration: str, registration_token: str) -> LmsPlatform:
    """The link is spent only by a success."""
    invitation = open_invitation(token)
    caller = Caller(invitation.addresses)
    bearer = {"Authorization": f"Bearer {registration_token}"} if registration_token else {}
    given = caller.get(openid_configuration, bearer).read_as(_Configuration)
    for url in given.model_dump().values():
        caller.check(url)
    headers = bearer | {"Content-Type": "application/json"}
    reply = caller.post(given.registration_endpoint, json.dumps(_description(tool)), headers)
    registered = reply.read_as(_Registered)
    deployment_id = registered.tool.deployment_id or registered.deployment_id
    platform, is_new = LmsPlatform.objects.get_or_create(
        issuer=given.issuer,
        client_id=registered.client_id,
        defaults={
            "name": invitation.name,
            "addresses": invitation.addresses,
            "deployment_ids": [deployment_id] if deployment_id else [],
            "login_url": given.authorization_endpoint,
            "token_url": given.token_endpoint,
            "keys_url": given.jwks_uri,
        },
    )
    if not is_new:  # New keys for it would open all of its users' accounts.
        raise Refusal("That LMS is already registered.")
    invitation.delete()
    return platform


def _description(tool: Tool) -> dict[str, Any]:
    """pylti1p3's own class for this would not send Canvas its token when asking for the configuration."""
    message = {"target_link_uri": tool.launch_url, "label": _NAME}
    return {
        "application_type": "web",
        "client_name": _NAME,
        "response_types": ["id_token"],
        "grant_types": ["client_credentials", "implicit"],
        "token_endpoint_auth_method": "private_key_jwt",
        "initiate_login_uri": tool.login_url,
        "redirect_uris": [tool.launch_url],
        "jwks_uri": tool.keys_url,
        "scope": SCORE_SCOPE,
        _TOOL_CONFIGURATION: {
            "domain": urlsplit(tool.launch_url).netloc,
            "target_link_uri": tool.launch_url,
            "claims": ["iss", "sub", "name", "given_name", "family_name"],
            "https://canvas.instructure.com/lti/privacy_level": "name_only",
            "messages": [
                message | {"type": "LtiResourceLinkRequest", "placements": ["course_navigation"]},
                message | {"type": "LtiDeepLinkingRequest", "placements": ["assignment_selection"]},
            ],
        },
    }
