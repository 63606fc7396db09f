from django.urls import path

from games.views import lab_codec, lab_corpus, lab_curve, lab_index, lab_next_word, lab_surprise

urlpatterns = [
    path("", lab_index.index, name="lab"),
    path("curve/", lab_curve.curve, name="lab-curve"),
    path("codec/", lab_codec.codec, name="lab-codec"),
    path("next-word/", lab_next_word.next_word, name="lab-next-word"),
    path("corpus/", lab_corpus.corpus, name="lab-corpus"),
    path("surprise/", lab_surprise.surprise, name="lab-surprise"),
]
