from django.urls import path

from games.lab.views import codec, corpus, curve, index, next_word, pack, surprise

urlpatterns = [
    path("lab/", index.index, name="lab"),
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
