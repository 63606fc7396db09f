from django.urls import path

from games.views.classes import pupil, teacher

urlpatterns = [
    path("teach/", teacher.teach, name="teach"),
    path("classes/<int:class_id>/", teacher.overview, name="class"),
    path("classes/<int:class_id>/rename/", teacher.rename, name="rename-class"),
    path("classes/<int:class_id>/delete/", teacher.delete, name="delete-class"),
    path("classes/<int:class_id>/link/", teacher.join_link, name="class-link"),
    path("classes/<int:class_id>/cards/", teacher.cards, name="class-cards"),
    path("classes/<int:class_id>/pupils/", teacher.add_pupils, name="add-pupils"),
    path("classes/<int:class_id>/pupils/<int:pupil_id>/", teacher.pupil, name="pupil"),
    path("classes/<int:class_id>/pupils/<int:pupil_id>/card/", teacher.new_card, name="new-card"),
    path("classes/<int:class_id>/pupils/<int:pupil_id>/remove/", teacher.remove_pupil, name="remove-pupil"),
    path("enrol/<slug:code>/", pupil.join, name="join-class"),
    path("card/", pupil.find_card, name="find-card"),
    path("card/<slug:code>/", pupil.card, name="card"),
    path("my-class/", pupil.my_classes, name="my-classes"),
    path("my-class/<int:class_id>/", pupil.my_class, name="my-class"),
    path("my-class/<int:class_id>/leave/", pupil.leave, name="leave-class"),
]
