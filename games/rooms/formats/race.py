from corpora.marks import translatable
from games.rooms.formats.format import Format


class Race(Format):
    key = "race"
    name = translatable("Race")
    summary = translatable("The same text for all, each at their own pace. Speed earns nothing.")
    seconds_a_symbol = 7
