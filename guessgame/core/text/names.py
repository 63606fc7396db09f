"""The names that players go by: generated for guests, tidied when typed, compared as they look."""

import re
import unicodedata
from random import Random

from anyascii import anyascii

from guessgame.core.text.rudeness import is_rude_name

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


class NameRefusedError(ValueError):
    pass


def generated_name(chance: Random) -> str:
    return f"{chance.choice(_ADJECTIVES.split())} {chance.choice(_ANIMALS.split())} {chance.choice(_NUMBERS)}"


def tidy_name(typed: str) -> str:
    """The name as it will be shown, without invisible characters or runs of spaces."""
    spaced = " ".join(unicodedata.normalize("NFKC", typed).split())
    name = " ".join("".join(letter for letter in spaced if letter.isprintable()).split())
    if len(name) > MAX_NAME_LENGTH:
        raise NameRefusedError(f"A name can have at most {MAX_NAME_LENGTH} characters.")
    if not name_key(name):
        raise NameRefusedError("A name needs at least one letter or digit.")
    if is_rude_name(name):
        raise NameRefusedError("That name would not do on a classroom wall. Please choose another.")
    return name


def name_key(name: str) -> str:
    """Equal for names that a reader could take for each other."""
    return re.sub("[^a-z0-9]", "", anyascii(name).lower())
