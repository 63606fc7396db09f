"""The operator's admin: players, texts, passages, dailies and held rounds."""

from typing import Any, ClassVar

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from procrastinate.contrib.django.models import ProcrastinateJob

from corpora.models import Corpus, Passage
from corpora.moderation import hide_as_operator
from corpora.search import in_any_case
from games.accounts.access import known_player
from games.accounts.actions import invite, replace_recovery_code
from games.accounts.forms import free_name
from games.accounts.models import Invitation, Player, SchoolClass
from games.accounts.names import name_key
from games.classroom.actions.deleting import delete_with_classes
from games.models import Attempt, Daily
from games.people.actions.renaming import rename_player
from games.people.corpus_admin import CorpusAdmin
from games.play.actions.exposure import note_seen
from games.play.actions.fair_play import clear_held
from games.play.queries.held_play import turns_to_judge
from games.rules.registry import MODES
from games.shared.share_links import share_link

admin.site.site_header = admin.site.site_title = "The Shannon Game"
admin.site.index_title = "Running the site"
admin.site.index_template = "admin/front.html"
admin.site.enable_nav_sidebar = False  # It pushes the tables' last columns off a laptop's screen.
admin.site.unregister([Group, ProcrastinateJob])
admin.site.register(Corpus, CorpusAdmin)


class _MadeByTheGame(admin.ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


class _ReadOnly(_MadeByTheGame):
    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class _PlayerForm(forms.ModelForm):
    class Meta:
        labels = {"is_teacher": "Teacher", "is_superuser": "Operator"}
        help_texts = {"is_superuser": "An operator can teach, and do everything in this admin."}

    def clean(self) -> None:
        super().clean()
        roles = {"is_teacher", "is_superuser"}.intersection(self.changed_data)
        if self.instance.is_guest and any(self.cleaned_data[role] for role in roles):
            raise forms.ValidationError(
                "This player has no account, so whoever holds their card or device would get the role. "
                "Send an invitation instead."
            )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        is_given_back = self.instance.former_names.filter(name_key=name_key(name)).exists()
        return name if is_given_back or name == self.instance.name else free_name(name, self.instance.pk)


class _ByRole(admin.SimpleListFilter):
    title, parameter_name = "role", "role"
    _ROLES: ClassVar = {
        "Operator": Q(is_superuser=True),
        "Teacher": Q(is_teacher=True),
        "With an account": Q(registered_at__isnull=False),
        "Without an account": Q(registered_at=None),
    }

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(role, role) for role in self._ROLES]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        return queryset.filter(self._ROLES.get(self.value() or "", Q()))


@admin.register(Player)
class PlayerAdmin(_MadeByTheGame):
    form = _PlayerForm
    fields = ("name", "is_teacher", "is_superuser", "created_at", "registered_at", "last_login")
    readonly_fields = ("created_at", "registered_at", "last_login")
    list_display = ("name", "registered_at", "last_login", "is_teacher", "is_operator")
    list_filter = (_ByRole,)
    search_fields = in_any_case("name")
    actions = ("give_recovery_code",)

    @admin.display(boolean=True, ordering="is_superuser")
    def is_operator(self, player: Player) -> bool:
        return player.is_superuser

    @admin.action(description="Make a new recovery code", permissions=["change"])
    def give_recovery_code(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players.exclude(registered_at=None):
            code = replace_recovery_code(player)
            self.message_user(request, f"The recovery code of {player} is now {code}")
        if players.filter(registered_at=None).exists():
            messages.warning(
                request, "Only an account has a recovery code. A pupil's teacher can make a new card."
            )

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        if "name" in form.changed_data:
            rename_player(obj.pk, obj.name)
        obj.is_staff = obj.is_superuser
        obj.save(update_fields=["is_teacher", "is_staff", "is_superuser"])

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """A summary. Django's own list would load and print every guess."""
        rounds = Attempt.objects.filter(player__in=objs).count()
        classes = SchoolClass.objects.filter(teacher__in=objs, co_teachers=None).count()
        counts = {"players": len(objs), "rounds": rounds, "classes that they alone teach": classes}
        return [str(player) for player in objs], counts, set(), []

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        delete_with_classes(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            delete_with_classes(player)


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin):
    """Adding one invites a teacher; deleting one withdraws it."""

    list_display = ("__str__", "expires_at")

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        if request.method != "POST":
            context = self.admin_site.each_context(request) | {"title": "Invite a teacher"}
            return render(request, "admin/invite_teacher.html", context)
        link = share_link(request, reverse("invitation", args=[invite(Invitation.Role.TEACHER)]))
        self.message_user(request, f"Send this link to the teacher. It is not shown again: {link.url}")
        return redirect("admin:accounts_invitation_changelist")


class _ShowsAPassage(admin.ModelAdmin):
    """Opening one of these pages is seeing its passage, which then cannot be ranked for the operator."""

    passage_field: str

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        shown = self.get_queryset(request).filter(pk=kwargs["obj"].pk)
        note_seen(known_player(request).pk, list(shown.values_list(self.passage_field, flat=True)))
        return super().render_change_form(request, context, *args, **kwargs)


@admin.register(Passage)
class PassageAdmin(_ShowsAPassage, _MadeByTheGame):
    passage_field = "pk"
    # The machines' play is stored with the text, so not even an unplayed passage's text can change.
    _FIXED = ("corpus", "lead_in", "text", "printed_text", "is_used")
    _LABELS = ("title", "author", "pool", "difficulty")
    fields = ("hidden", *_LABELS, *_FIXED)
    list_display = ("opening", "title", "author", "pool", "difficulty", "is_used", "hidden")
    list_filter = ("hidden", "is_used", "pool", "difficulty", "corpus")
    search_fields = in_any_case("title", "author", "lead_in", "printed_text", "text")
    actions = ("hide", "show")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Passage]:
        return super().get_queryset(request).exclude(corpus__origin=Corpus.Origin.SENTENCE)

    def opening(self, passage: Passage) -> str:
        return str(passage)

    def save_model(self, request: HttpRequest, obj: Passage, form: Any, change: bool) -> None:
        obj.save(update_fields=form.changed_data)
        if "hidden" in form.changed_data:
            hide_as_operator(Passage.objects.filter(pk=obj.pk), obj.hidden)

    def get_readonly_fields(self, request: HttpRequest, obj: Passage | None = None) -> tuple[str, ...]:
        return self._FIXED + self._LABELS if obj and obj.is_used else self._FIXED

    @admin.action(description="Hide: start no new rounds on these", permissions=["change"])
    def hide(self, request: HttpRequest, passages: QuerySet[Passage]) -> None:
        self.message_user(request, f"Hidden: {hide_as_operator(passages, True)}.")

    @admin.action(description="Stop hiding", permissions=["change"])
    def show(self, request: HttpRequest, passages: QuerySet[Passage]) -> None:
        self.message_user(request, f"No longer hidden: {hide_as_operator(passages, False)}.")


@admin.register(Daily)
class DailyAdmin(_ReadOnly):
    list_display = ("__str__", "day", "passage")
    list_select_related = ("passage",)
    ordering = ("-number",)


class _ByMode(admin.SimpleListFilter):
    title, parameter_name = "mode", "mode"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(key, mode.name) for key, mode in MODES.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Attempt]) -> QuerySet[Attempt]:
        return queryset.filter(round__mode=self.value()) if self.value() else queryset


@admin.register(Attempt)
class HeldAttemptAdmin(_ShowsAPassage, _ReadOnly):
    passage_field = "round__passage"
    view_on_site = False
    _DETAILS = ("daily", "bits", "par_bits", "running_total", "took")
    list_display = ("closed_at", "player", "round__mode", *_DETAILS)
    fields = ("closed_at", "player", *_DETAILS, "turns")
    list_filter = (_ByMode,)
    list_select_related = ("player", "round", "daily")
    search_fields = in_any_case("player__name")
    ordering = ("-closed_at",)
    actions = ("clear",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        return Attempt.objects.filter(held=True)

    @admin.action(description="Clear", permissions=["clear"])
    def clear(self, request: HttpRequest, attempts: QuerySet[Attempt]) -> None:
        self.message_user(request, f"Cleared, and back on the leaderboards: {clear_held(attempts)}.")

    def has_clear_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_attempt")

    @admin.display(description="Bits paid")
    def bits(self, attempt: Attempt) -> str:
        return f"{sum(attempt.costs):.0f}"

    @admin.display(description="Par")
    def par_bits(self, attempt: Attempt) -> str:
        return f"{sum(attempt.par):.0f}"

    @admin.display(description="Running total", ordering="suspicion")
    def running_total(self, attempt: Attempt) -> str:
        return f"{attempt.suspicion:.1f}"

    def took(self, attempt: Attempt) -> str:
        return f"{((attempt.closed_at or attempt.started_at) - attempt.started_at).total_seconds():.0f} s"

    def turns(self, attempt: Attempt) -> str:
        return render_to_string("admin/turns.html", {"turns": turns_to_judge(attempt)})
