from django.urls import path

from games.views.lab import codec, corpus, curve, index, next_word, surprise

urlpatterns = [
    path("", index.index, name="lab"),
    path("curve/", curve.curve, name="lab-curve"),
    path("codec/", codec.codec, name="lab-codec"),
    path("next-word/", next_word.next_word, name="lab-next-word"),
    path("corpus/", corpus.corpus, name="lab-corpus"),
    path("surprise/", surprise.surprise, name="lab-surprise"),
]
