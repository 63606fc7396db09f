"""Corpora in the operator's admin. Passages are in games/admin.py, since reading one counts as seeing it."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from corpora.actions import delete_corpus, save_corpus, set_public
from corpora.models import Corpus


@admin.register(Corpus)
class CorpusAdmin(admin.ModelAdmin):
    list_display = ("title", "language", "owner", "licence", "is_public", "is_starter")
    list_filter = ("is_public", "language")
    readonly_fields = ("slug", "language", "owner", "is_starter")
    fields = ("is_public", "title", "author", "licence", "source", *readonly_fields)
    actions = ("publish", "unpublish")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Corpus]:
        return Corpus.objects.filter(is_draft=False, is_deleted=False)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Corpus | None = None) -> bool:
        return not (obj and obj.is_starter) and super().has_delete_permission(request, obj)

    @admin.action(description="Publish: let anyone play these", permissions=["change"])
    def publish(self, request: HttpRequest, corpora: QuerySet[Corpus]) -> None:
        self.message_user(request, f"Published: {set_public(corpora, True)}.")

    @admin.action(description="Unpublish: leave these to their owners", permissions=["change"])
    def unpublish(self, request: HttpRequest, corpora: QuerySet[Corpus]) -> None:
        self.message_user(request, f"No longer public: {set_public(corpora, False)}.")

    def save_model(self, request: HttpRequest, obj: Corpus, form: Any, change: bool) -> None:
        obj.save()
        if not obj.is_starter:  # Whose passages come from many books.
            save_corpus(obj, obj.title, obj.author, obj.licence, obj.source)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        starters = [f"{corpus}, a starter corpus" for corpus in objs if corpus.is_starter]
        return (
            [f"{corpus} (its results are kept)" for corpus in objs],
            {"corpora": len(objs)},
            set(),
            starters,
        )

    def delete_model(self, request: HttpRequest, obj: Corpus) -> None:
        delete_corpus(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Corpus]) -> None:
        for corpus in queryset:
            delete_corpus(corpus)
