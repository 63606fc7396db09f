from django.urls import path

from games.views import lab_index

urlpatterns = [
    path("", lab_index.index, name="lab"),
]
