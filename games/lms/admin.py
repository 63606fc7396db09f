"""Platforms in the operator's admin."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse

from games.lms.actions.registering import issue
from games.lms.addresses import is_safe, origin_of
from games.models import LmsInvitation, LmsPlatform
from games.shared.share_links import share_link

_ENDPOINTS = ("login_url", "token_url", "keys_url")


class _AddressesForm(forms.ModelForm):
    class Meta:
        widgets = {name: forms.TextInput({"class": "vTextField"}) for name in ("addresses", "deployment_ids")}

    def clean_addresses(self) -> list[str]:
        return [origin_of(_checked(each)) for each in self.cleaned_data["addresses"]]


class _PlatformForm(_AddressesForm):
    def clean(self) -> None:
        super().clean()
        for name in _ENDPOINTS:
            url, listed = self.cleaned_data.get(name), self.cleaned_data.get("addresses")
            if url and listed and origin_of(url) not in listed:
                self.add_error(name, "This is not at one of the addresses above.")


def _checked(url: str) -> str:
    if not is_safe(url):
        raise forms.ValidationError(
            f"“{url}” is not an https address. Loopback is allowed only while this site is on loopback too."
        )
    return url


@admin.register(LmsPlatform)
class PlatformAdmin(admin.ModelAdmin):
    form = _PlatformForm
    change_form_template = "admin/lms_platform.html"
    list_display = ("name", "issuer", "client_id", "deployment_ids")

    def save_model(self, request: HttpRequest, obj: LmsPlatform, form: Any, change: bool) -> None:
        obj.keys, obj.keys_checked_at = [], None
        obj.save()


@admin.register(LmsInvitation)
class InvitationAdmin(admin.ModelAdmin):
    """Adding one makes a link; deleting one withdraws it."""

    form = _AddressesForm
    list_display = ("name", "addresses", "expires_at")

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: LmsInvitation, form: Any, change: bool) -> None:
        link = share_link(request, reverse("lms-register", args=[issue(obj)]))
        self.message_user(request, f"Paste this link into the LMS. It is not shown again: {link.url}")
