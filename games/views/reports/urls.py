from django.urls import path

from games.views.reports import lab_pack, pages

urlpatterns = [
    path("classes/<int:class_id>/report/", pages.of_class, name="class-report"),
    path("classes/<int:class_id>/workbook/", pages.workbook_of_class, name="class-workbook"),
    path("classes/<int:class_id>/download/", pages.all_of_class, name="class-download"),
    path("reports/<int:room_id>/", pages.of_room, name="report"),
    path("reports/<int:room_id>/workbook/", pages.workbook_of_room, name="report-workbook"),
    path("reports/<int:room_id>/guesses/", pages.guesses_of_room, name="report-guesses"),
    path("reports/<int:room_id>/lab-pack/", lab_pack.of_room, name="report-lab-pack"),
    path("reports/<int:room_id>/lab-pack/data/", lab_pack.data_of_room, name="report-lab-data"),
    path("classes/<int:class_id>/lab-pack/", lab_pack.of_class, name="class-lab-pack"),
    path("classes/<int:class_id>/lab-pack/data/", lab_pack.data_of_class, name="class-lab-data"),
]
