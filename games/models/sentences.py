"""Sentences that players set for their friends."""

import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse

from corpora.models import Passage


def new_sentence_code() -> str:
    return secrets.token_hex(8)


class Sentence(models.Model):
    """Removing it deletes its passage. The row stays, so that it still counts towards the limit on rate."""

    code = models.CharField(max_length=16, default=new_sentence_code, unique=True)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="sentences")
    passage = models.OneToOneField(Passage, models.SET_NULL, null=True, related_name="+")
    set_at = models.DateTimeField(auto_now_add=True, db_index=True)
    last_points = models.JSONField(
        default=dict, help_text="Once removed, by the id of each attempt that it had. Null if unfinished."
    )

    def __str__(self) -> str:
        return f"Sentence {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("sentence", args=[self.code])
