"""Arenas as a class's pages show them."""

from typing import Any

from django import template

from games.accounts.models import SchoolClass

register = template.Library()


@register.inclusion_tag("arena/of_class.html")
def class_arenas(school_class: SchoolClass) -> dict[str, Any]:
    return {"school_class": school_class, "arenas": school_class.arenas.order_by("-pk")}


@register.inclusion_tag("arena/of_pupil.html")
def own_arenas(school_class: SchoolClass) -> dict[str, Any]:
    return {"arenas": school_class.arenas.order_by("-pk")}
