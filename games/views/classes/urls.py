from django.urls import path

from games.views.classes import cards, members, pupil, register, teacher

urlpatterns = [
    path("teach/", teacher.teach, name="teach"),
    path("classes/<int:class_id>/", teacher.overview, name="class"),
    path("classes/<int:class_id>/rename/", teacher.rename, name="rename-class"),
    path("classes/<int:class_id>/delete/", teacher.delete, name="delete-class"),
    path("classes/<int:class_id>/link/", teacher.join_link, name="class-link"),
    path("classes/<int:class_id>/cards/", teacher.cards, name="class-cards"),
    path("classes/<int:class_id>/pupils/", register.preview, name="add-pupils"),
    path("classes/<int:class_id>/pupils/make/", register.make_cards, name="make-cards"),
    path("classes/<int:class_id>/pupils/remove/", members.remove, name="remove-pupils"),
    path("classes/<int:class_id>/pupils/restore/", members.restore, name="restore-pupils"),
    path("classes/<int:class_id>/pupils/erase/", members.erase, name="erase-pupils"),
    path("classes/<int:class_id>/pupils/merge/", members.merge, name="merge-pupils"),
    path("classes/<int:class_id>/pupils/<int:pupil_id>/", members.pupil, name="pupil"),
    path("classes/<int:class_id>/pupils/<int:pupil_id>/card/", members.new_card, name="new-card"),
    path("classes/<int:class_id>/pupils/<int:pupil_id>/separate/", members.separate, name="separate-pupil"),
    path("enrol/<slug:code>/", pupil.join, name="join-class"),
    path("card/", cards.find_card, name="find-card"),
    path("card/<slug:code>/", cards.card, name="card"),
    path("my-class/", pupil.my_classes, name="my-classes"),
    path("my-class/<int:class_id>/", pupil.my_class, name="my-class"),
    path("my-class/<int:class_id>/leave/", pupil.leave, name="leave-class"),
]
