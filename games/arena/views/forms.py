from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from corpora.models import Corpus
from corpora.queries import own_corpora
from games.classroom.views.plans.forms import DeadlineForm
from games.rooms.views.forms import ShelfForm


class ArenaForm(ShelfForm, DeadlineForm):
    title = forms.CharField(label=_("Title"), max_length=80, initial=_("Write a predictor"))
    corpus = forms.ModelChoiceField(
        Corpus.objects.none(),
        label=_("Or a private text of your own"),
        required=False,
        empty_label=_("None: use the shelf"),
        help_text=_("For marked work, choose a text that pupils cannot find. Anyone can look up a shelf’s."),
    )
    field_order = ("title", "language", "shelf", "corpus", "deadline")

    def __init__(self, teacher_id: int, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        private = own_corpora(teacher_id).filter(is_public=False, is_draft=False)
        cast("forms.ModelChoiceField[Corpus]", self.fields["corpus"]).queryset = private
