"""What a guest who signs in is told that they have."""

from django import template
from django.template.defaultfilters import pluralize

from games.people.personal_data import History

register = template.Library()

# By whether there are rounds, rooms and classes.
_SENTENCES = {
    (
        True,
        True,
        True,
    ): "As the guest {name} you have played {rounds} and joined {rooms}, and a place in a class.",
    (True, True, False): "As the guest {name} you have played {rounds} and joined {rooms}.",
    (True, False, True): "As the guest {name} you have played {rounds}, and a place in a class.",
    (True, False, False): "As the guest {name} you have played {rounds}.",
    (False, True, True): "As the guest {name} you have joined {rooms}, and a place in a class.",
    (False, True, False): "As the guest {name} you have joined {rooms}.",
    (False, False, True): "As the guest {name} you have a place in a class.",
    (False, False, False): "As the guest {name} you have played nothing.",
}


@register.simple_tag
def guest_history(name: str, history: History) -> str:
    rounds, rooms = history.rounds, history.rooms
    return _SENTENCES[bool(rounds), bool(rooms), bool(history.classes)].format(
        name=name, rounds=f"{rounds} round{pluralize(rounds)}", rooms=f"{rooms} room{pluralize(rooms)}"
    )
