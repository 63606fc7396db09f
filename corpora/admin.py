"""Corpora in the operator's admin. Passages are in games/admin.py, since reading one counts as seeing it."""

from django.contrib import admin
from django.http import HttpRequest

from corpora.models import Corpus


@admin.register(Corpus)
class CorpusAdmin(admin.ModelAdmin):
    list_display = ("title", "language", "licence", "is_starter")
    readonly_fields = ("slug", "language", "is_starter")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
