"""The names that players go by: generated for guests, tidied when typed, compared as they look."""

import re
import unicodedata
from functools import cache
from random import Random

import regex
from confusable_homoglyphs.confusables import confusables_data

from corpora.errors import Refusal
from corpora.machines.registry import MACHINES
from corpora.text.rudeness import is_rude_name

MAX_NAME_LENGTH = 24

_ADJECTIVES = """
Agile Amber Azure Bold Brave Breezy Bright Brisk Calm Canny Cheery Clever Copper Cosmic Curious Dapper
Daring Deft Eager Earnest Fearless Fleet Frosty Gallant Gentle Golden Grand Happy Hardy Honest Jade Jolly
Keen Kind Lively Loyal Lucky Lunar Mellow Merry Mighty Nimble Noble Patient Plucky Polar Proud Quick Quiet
Rapid Ready Royal Scarlet Sharp Silver Snowy Solar Steady Sunny Swift Tidy Valiant Wise Witty
"""
_ANIMALS = """
Alpaca Badger Bison Camel Condor Crane Cricket Curlew Dingo Dolphin Eagle Egret Elk Falcon Ferret Finch
Gazelle Gecko Hare Hawk Hedgehog Heron Ibex Ibis Impala Jaguar Kestrel Koala Lark Lemur Leopard Llama Lynx
Magpie Marmot Marten Meerkat Moose Narwhal Newt Ocelot Orca Osprey Otter Owl Panda Pelican Penguin Puffin
Quail Quokka Raven Robin Salmon Seal Sparrow Stoat Swan Tapir Tiger Toucan Turtle Wombat Wren
"""
_NUMBERS = [number for number in range(2, 1000) if not re.search("69|88|420|666", str(number))]
_RESERVED = (
    *("Shannon", "Claude Shannon", "Shannon's subject", "Shannon Game", "Machine", "GPT", "ChatGPT"),
    *("You", "Operator", "Admin", "Administrator", "Moderator"),
)
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\N{BRAILLE PATTERN BLANK}]")
_PILED_ACCENTS = regex.compile(r"\p{M}{5}")
# A second dot on an i or a j does not show.
_NOT_IN_A_KEY = regex.compile(r"[^\p{L}\p{M}\p{N}]|(?<=[lj])\N{COMBINING DOT ABOVE}")


def generated_name(chance: Random) -> str:
    return f"{chance.choice(_ADJECTIVES.split())} {chance.choice(_ANIMALS.split())} {chance.choice(_NUMBERS)}"


def tidy_name(typed: str) -> str:
    """The name as it will be shown, without invisible characters or runs of spaces."""
    spaced = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFKC", typed)).split())
    name = " ".join("".join(letter for letter in spaced if letter.isprintable()).split())
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal("A name can have at most {most} characters.", most=MAX_NAME_LENGTH)
    if not (any(letter.isalnum() for letter in name) and name_key(name)):
        raise Refusal("A name needs at least one letter or digit.")
    if _PILED_ACCENTS.search(name):
        raise Refusal("That name has too many accents on one letter.")
    if is_rude_name(name) or is_rude_name(_as_latin(name)):
        raise Refusal("That name would not do on a classroom wall. Please choose another.")
    if _is_reserved(name):
        raise Refusal(
            "That name could be taken for one of the game's own. If it is yours, add an initial or a surname."
        )
    return name


def name_key(name: str) -> str:
    """Equal for names that a reader could take for each other. Accents count; case and punctuation do not.

    As I is both a capital i and the double of l, the key cannot tell i from l.
    """
    plain = _as_latin(unicodedata.normalize("NFKD", _INVISIBLE.sub("", name)))
    skeleton = plain.upper().translate(_prototypes()).lower().translate(_prototypes()).lower()
    return str(_NOT_IN_A_KEY.sub("", skeleton.replace("i", "l")))


def _as_latin(name: str) -> str:
    """Among Latin letters, Greek ν passes for v. Among Greek ones it is only a small Ν."""
    if not re.search("[A-Za-z]", name):
        return name
    return "".join(letter if letter.isascii() else letter.translate(_prototypes()) for letter in name)


def _is_reserved(name: str) -> bool:
    titles = (*_RESERVED, *(machine.name for machine in MACHINES.values()))
    reserved = {name_key(article + title) for title in titles for article in ("", "The ")}
    unaccented = regex.sub(r"\p{M}", "", unicodedata.normalize("NFKD", name))
    return any(name_key(form) in reserved for form in (unaccented, re.sub(r"[\W\d]+$", "", unaccented)))


@cache
def _prototypes() -> dict[int, str]:
    """Unicode's confusables (UTS #39): each character, and the one that stands for all that look like it."""
    # The library lists each pair both ways round, with direction marks about right-to-left letters.
    doubles = {
        text.strip("\u200e"): [double["c"].strip("\u200e") for double in listed]
        for text, listed in confusables_data.items()
    }
    return {
        ord(text): unicodedata.normalize("NFKD", other)
        for text, (other, *more) in doubles.items()
        if len(text) == 1 and not more and (len(other) > 1 or len(doubles[other]) > 1 or other < text)
    }
