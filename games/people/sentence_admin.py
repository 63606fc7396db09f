"""Set sentences in the operator's admin, to read and to remove."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from corpora.search import in_any_case
from games.models import Attempt, Sentence
from games.sentences.actions import remove_sentences
from games.sentences.queries import standing_sentences


@admin.register(Sentence)
class SentenceAdmin(admin.ModelAdmin):
    list_display = fields = ("code", "opening", "text", "author", "set_at")
    search_fields = in_any_case("code", "author__name", "passage__lead_in", "passage__printed_text")
    ordering = ("-set_at",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Sentence]:
        return standing_sentences()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def opening(self, sentence: Sentence) -> str:
        return sentence.passage.lead_in if sentence.passage else ""

    def text(self, sentence: Sentence) -> str:
        return sentence.passage.printed_text if sentence.passage else ""

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        counts = {"sentences": len(objs), "rounds": Attempt.objects.filter(sentence__in=objs).count()}
        return [self.text(sentence) for sentence in objs], counts, set(), []

    def delete_model(self, request: HttpRequest, obj: Sentence) -> None:
        remove_sentences(Sentence.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Sentence]) -> None:
        remove_sentences(queryset)
