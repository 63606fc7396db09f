from corpora.marks import for_scripts, translatable
from games.rooms.formats.format import Format


class Race(Format):
    key = "race"
    name = for_scripts("Race")
    summary = translatable("The same text for all, each at their own pace. Speed earns nothing.")
    seconds_a_symbol = 7
