"""The claims of a launch's token, and the little that is kept of them."""

import unicodedata
from hashlib import sha256
from typing import Annotated, Any, Final

from pydantic import BaseModel, Field

from corpora.errors import Refusal
from games.accounts.rosters import LONGEST_NAME, tidy_label
from games.models.lms import MAX_LMS_ID_LENGTH, MAX_LMS_URL_LENGTH

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
SCORE_SCOPE: Final = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
WORK_PARAMETER = "work"

# Only a role in this course counts: a school's instructor may be a student in it.
_MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership#"
_TEACHING = {f"{_MEMBERSHIP}Instructor", f"{_MEMBERSHIP}Administrator", "Instructor"}
_LEARNING = {f"{_MEMBERSHIP}Learner", "Learner"}

Id = Annotated[str, Field(max_length=MAX_LMS_ID_LENGTH, pattern=r"^[^\x00]+$")]
Url = Annotated[str, Field(max_length=MAX_LMS_URL_LENGTH, pattern=r"^[!-~]+$")]


class Named(BaseModel, coerce_numbers_to_str=True):
    id: Id
    title: str | None = None
    label: str | None = None


class Gradebook(BaseModel):
    scope: list[str] = []
    lineitem: Url | None = None


class Linking(BaseModel):
    deep_link_return_url: Url
    data: Any = None


class Message(BaseModel):
    """A verified launch. It holds no e-mail address."""

    subject: str
    is_hashed: bool = False
    teaches: bool
    name: str = ""
    deployment_id: str
    context_id: str
    course_title: str = ""
    link_id: str = ""
    work: str = ""
    line_item: str = ""
    linking: Linking | None = None


class Claims(BaseModel, coerce_numbers_to_str=True):
    iss: str
    aud: str | list[str]
    azp: str | None = None
    iat: float
    exp: float
    nonce: str
    sub: Id
    name: str | None = None
    given_name: str | None = None
    family_name: str | None = None
    message_type: str = Field(validation_alias=f"{LTI}message_type")
    deployment_id: Id = Field(validation_alias=f"{LTI}deployment_id")
    target_link_uri: str | None = Field(None, validation_alias=f"{LTI}target_link_uri")
    roles: set[str] = Field(validation_alias=f"{LTI}roles")
    context: Named | None = Field(None, validation_alias=f"{LTI}context")
    resource_link: Named | None = Field(None, validation_alias=f"{LTI}resource_link")
    # PHP writes an empty mapping as a list.
    custom: dict[str, Any] | list[Any] | None = Field(None, validation_alias=f"{LTI}custom")
    gradebook: Gradebook | None = Field(None, alias="https://purl.imsglobal.org/spec/lti-ags/claim/endpoint")
    linking: Linking | None = Field(
        None, alias="https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"
    )

    @property
    def is_deep_linking(self) -> bool:
        return self.message_type == "LtiDeepLinkingRequest"

    def kept(self) -> Message:
        teaches, is_hashed = bool(self.roles & _TEACHING), "@" in self.sub
        if self.context is None or not (teaches or self.roles & _LEARNING):
            raise Refusal("Only a course’s teachers and pupils can open the game from it.")
        if self.is_deep_linking and not teaches:
            raise Refusal("Only a course’s teachers can add the game to it.")
        book = self.gradebook or Gradebook()
        return Message(
            subject=sha256(self.sub.encode()).hexdigest() if is_hashed else self.sub,
            is_hashed=is_hashed,
            teaches=teaches,
            name=_label(self.name) or _label(self.given_name, self.family_name),
            deployment_id=self.deployment_id,
            context_id=self.context.id,
            course_title=_label(self.context.title) or _label(self.context.label),
            link_id=self.resource_link.id if self.resource_link else "",
            work=str(self.custom.get(WORK_PARAMETER, ""))[:40] if isinstance(self.custom, dict) else "",
            line_item=(book.lineitem or "") if SCORE_SCOPE in book.scope else "",
            linking=self.linking if self.is_deep_linking else None,
        )


def _label(*parts: str | None) -> str:
    """Canvas, for one, gives the e-mail address as the name of someone who has no other."""
    words = tidy_label(" ".join(filter(None, parts))).split()
    label = " ".join(word for word in words if "@" not in unicodedata.normalize("NFKC", word))
    return label[:LONGEST_NAME].strip()
