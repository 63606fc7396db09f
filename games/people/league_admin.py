"""Leagues in the operator's admin, to rename and to delete."""

from django.contrib import admin
from django.http import HttpRequest

from corpora.search import in_any_case
from games.models import League


@admin.register(League)
class LeagueAdmin(admin.ModelAdmin):
    list_display = fields = ("name", "kind", "owner", "starts_on", "weeks")
    readonly_fields = ("kind", "owner", "starts_on", "weeks")
    search_fields = in_any_case("name", "code", "owner__name")
    ordering = ("-pk",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
