from games.models import League, new_screen_key


def change_screen_key(league: League) -> None:
    League.objects.filter(pk=league.pk).update(screen_key=new_screen_key())
