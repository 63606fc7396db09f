"""Corpora in the operator's admin. They are here because reading a passage counts as seeing it."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from corpora import moderation
from corpora.actions import delete_corpus
from corpora.models import Corpus, Passage
from corpora.search import in_any_case
from games.accounts.access import known_player
from games.play.actions.exposure import note_seen

_PASSAGES_A_PAGE = 50


class _ByProposal(admin.SimpleListFilter):
    title, parameter_name = "owner’s change", "change"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("waiting", "Waiting for approval")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Corpus]) -> QuerySet[Corpus]:
        return queryset.exclude(proposed_details={}) if self.value() else queryset


class CorpusAdmin(admin.ModelAdmin):
    list_display = ("title", "reading", "is_public", "owner", "language", "shelf", "licence")
    list_filter = ("is_public", _ByProposal, "language")
    list_select_related = ("owner",)
    search_fields = in_any_case("title", "author", "owner__name")
    readonly_fields = ("reading", "slug", "language", "owner", "origin", "shelf")
    fields = ("reading", "is_public", *Corpus.DETAILS, "slug", "language", "owner", "origin", "shelf")
    actions = ("publish", "unpublish")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Corpus]:
        return Corpus.objects.filter(is_draft=False, is_deleted=False).exclude(origin=Corpus.Origin.SENTENCE)

    def get_urls(self) -> list[URLPattern]:
        read = path("<int:corpus_id>/read/", self.admin_site.admin_view(self.read), name="read_corpus")
        return [read, *super().get_urls()]

    def get_view_on_site_url(self, obj: Corpus | None = None) -> str | None:
        return obj.get_absolute_url() if obj and obj.is_public else None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Corpus | None = None) -> bool:
        return not (obj and obj.is_built_in) and super().has_delete_permission(request, obj)

    @admin.display(description="Read")
    def reading(self, corpus: Corpus) -> str:
        words = "Read it, and its owner’s change" if corpus.proposed_details else "Read it"
        return format_html('<a href="{}">{}</a>', reverse("admin:read_corpus", args=[corpus.pk]), words)

    def read(self, request: HttpRequest, corpus_id: int) -> HttpResponse:
        corpus = get_object_or_404(self.get_queryset(request), pk=corpus_id)
        if not self.has_change_permission(request, corpus):
            raise PermissionDenied
        if request.method == "POST":
            return redirect(request.get_full_path() + self._decide(request, corpus))
        # The open pool alone, so that reading a starter corpus spoils no daily.
        passages = corpus.passages.filter(pool=Passage.Pool.OPEN).order_by("pk")
        page = Paginator(passages, _PASSAGES_A_PAGE).get_page(request.GET.get("page"))
        note_seen(known_player(request).pk, [passage.pk for passage in page])
        details = [(name, now, corpus.proposed_details.get(name)) for name, now in corpus.details.items()]
        context = {"title": f"Read “{corpus}”", "corpus": corpus, "page": page, "details": details}
        return render(request, "admin/read_corpus.html", self.admin_site.each_context(request) | context)

    def _decide(self, request: HttpRequest, corpus: Corpus) -> str:
        """Does what the button says, and gives the part of the page to come back to."""
        decision, _, passage_id = request.POST.get("decision", "").partition(" ")
        as_read = {name: request.POST.get(name, "") for name in Corpus.DETAILS}
        if decision in ("hide", "show") and passage_id.isdecimal():
            moderation.hide_as_operator(corpus.passages.filter(pk=passage_id), decision == "hide")
            return f"#passage-{passage_id}"
        if decision == "publish" and (unchanged := Corpus.objects.filter(pk=corpus.pk, **as_read)).exists():
            self.publish(request, unchanged)
        elif decision == "unpublish":
            self.unpublish(request, Corpus.objects.filter(pk=corpus.pk))
        elif decision in ("approve", "decline") and moderation.settle_proposal(
            corpus, as_read, decision == "approve"
        ):
            self.message_user(request, f"The change is {decision}d.")
        else:
            messages.warning(request, "Nothing was done, since the text has changed. Read it as it is now.")
        return ""

    @admin.action(description="Publish: let anyone play these", permissions=["change"])
    def publish(self, request: HttpRequest, corpora: QuerySet[Corpus]) -> None:
        self.message_user(request, f"Published: {moderation.publish(corpora)}.")

    @admin.action(description="Unpublish: leave these to their owners", permissions=["change"])
    def unpublish(self, request: HttpRequest, corpora: QuerySet[Corpus]) -> None:
        self.message_user(request, f"No longer public: {moderation.unpublish(corpora)}.")

    def save_model(self, request: HttpRequest, obj: Corpus, form: Any, change: bool) -> None:
        row = Corpus.objects.filter(pk=obj.pk)
        if obj.is_public:
            moderation.publish(row)
        else:
            moderation.unpublish(row)
        if not set(Corpus.DETAILS).isdisjoint(form.changed_data):
            moderation.describe_as_operator(obj, obj.details)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        built_in = [f"{corpus}, which comes with the game" for corpus in objs if corpus.is_built_in]
        kept = [f"{corpus} (its results are kept)" for corpus in objs]
        return kept, {"texts": len(objs)}, set(), built_in

    def delete_model(self, request: HttpRequest, obj: Corpus) -> None:
        delete_corpus(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Corpus]) -> None:
        for corpus in queryset:
            delete_corpus(corpus)
