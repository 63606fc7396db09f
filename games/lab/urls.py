from django.urls import path
from django.views.decorators.http import require_safe
from django.views.generic import TemplateView

from games.lab.tags.lab_pages import PAGES
from games.lab.views import codec, corpus, curve, next_word, pack, surprise

index = require_safe(TemplateView.as_view(template_name="lab/index.html", extra_context={"pages": PAGES}))

urlpatterns = [
    path("lab/", index, name="lab"),
    path("lab/curve/", curve.curve, name="lab-curve"),
    path("lab/codec/", codec.codec, name="lab-codec"),
    path("lab/next-word/", next_word.next_word, name="lab-next-word"),
    path("lab/corpus/", corpus.corpus, name="lab-corpus"),
    path("lab/surprise/", surprise.surprise, name="lab-surprise"),
    path("reports/<int:room_id>/lab-pack/", pack.page, name="report-lab-pack"),
    path("reports/<int:room_id>/lab-pack/data/", pack.nameless_play, name="report-lab-data"),
    path("classes/<int:class_id>/lab-pack/", pack.page, name="class-lab-pack"),
    path("classes/<int:class_id>/lab-pack/data/", pack.nameless_play, name="class-lab-data"),
]
