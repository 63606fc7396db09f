"""What a form was answered with, in case it is sent again."""

from django.db import models


class Receipt(models.Model):
    key = models.CharField(max_length=64, primary_key=True)
    sealed_answer = models.BinaryField(help_text="Only the same form can open it, since it holds cookies.")
    made_at = models.DateTimeField(auto_now_add=True)
