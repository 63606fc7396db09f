"""Nicknames for guests and cards, such as "Brave Otter 12". The lists are model-written.

Each language has animals of its own, since one that is harmless here is an insult there.
"""

import re
from functools import cache
from random import Random

from games.shared.wording import active_language

# German has stems, Russian the masculine, and French and Spanish both forms if they differ.
_ADJECTIVES = {
    "en": """
        Agile Amber Azure Bold Brave Breezy Bright Brisk Calm Canny Cheery Clever Copper Cosmic Curious
        Dapper Daring Deft Eager Earnest Fearless Fleet Frosty Gallant Gentle Golden Grand Happy Hardy
        Honest Jade Jolly Keen Kind Lively Loyal Lucky Lunar Mellow Merry Mighty Nimble Noble Patient Plucky
        Polar Proud Quick Quiet Rapid Ready Royal Scarlet Sharp Silver Snowy Solar Steady Sunny Swift Tidy
        Valiant Wise Witty
    """,
    "de": """
        Achtsam Clever Eifrig Emsig Fair Findig Fix Fleißig Flink Freundlich Friedlich Froh Fröhlich
        Geduldig Gelassen Geschickt Gewitzt Golden Heiter Herzlich Höflich Klug Kosmisch Kreativ Kühn
        Lebhaft Leis Lustig Magisch Munter Mutig Neugierig Pfiffig Rasch Ruhig Sanft Schlau Schnell Silbern
        Sonnig Stark Tapfer Treu Wach Weis Wendig Witzig
    """,
    "fr": """
        agile aimable alerte astucieux/astucieuse attentif/attentive audacieux/audacieuse calme cosmique
        courageux/courageuse créatif/créative curieux/curieuse discret/discrète doré/dorée argenté/argentée
        dynamique fidèle futé/futée généreux/généreuse habile hardi/hardie heureux/heureuse intrépide
        inventif/inventive jovial/joviale joyeux/joyeuse loyal/loyale lunaire magique malin/maligne paisible
        patient/patiente polaire rapide rieur/rieuse royal/royale rusé/rusée sage serein/sereine solaire
        tenace vaillant/vaillante vif/vive
    """,
    "es": """
        ágil alegre amable astuto/astuta atento/atenta audaz azul brillante capaz constante cordial
        cósmico/cósmica creativo/creativa curioso/curiosa dorado/dorada elegante estelar feliz fiel fuerte
        generoso/generosa genial gentil hábil ingenioso/ingeniosa intrépido/intrépida jovial leal lunar
        mágico/mágica noble paciente plateado/plateada polar risueño/risueña sabio/sabia sagaz sereno/serena
        solar tenaz valiente veloz
    """,
    "ru": """
        Бодрый Бойкий Быстрый Вежливый Верный Весёлый Вольный Гордый Добрый Дружный Задорный Звёздный Зоркий
        Искусный Ловкий Лунный Меткий Мирный Могучий Мудрый Надёжный Отважный Полярный Проворный Пытливый
        Радостный Резвый Северный Сильный Славный Смелый Снежный Солнечный Спокойный Стойкий Умелый Умный
        Упорный Храбрый Честный Чуткий Шустрый Юркий Яркий
    """,
}
_MASCULINE, _FEMININE, _NEUTER = range(3)
_MASCULINE_ANIMALS = {  # With all the English, which have no gender.
    "en": """
        Alpaca Badger Bison Camel Condor Crane Cricket Curlew Dingo Dolphin Eagle Egret Elk Falcon Ferret
        Finch Gazelle Gecko Hare Hawk Hedgehog Heron Ibex Ibis Impala Jaguar Kestrel Koala Lark Lemur
        Leopard Llama Lynx Magpie Marmot Marten Meerkat Moose Narwhal Newt Ocelot Orca Osprey Otter Owl
        Panda Pelican Penguin Puffin Quail Quokka Raven Robin Salmon Seal Sparrow Stoat Swan Tapir Tiger
        Toucan Turtle Wombat Wren
    """,
    "de": """
        Adler Bär Biber Bison Dachs Delfin Eisbär Elch Falke Fink Fuchs Gecko Gepard Igel Jaguar Koala
        Kolibri Kondor Kranich Leopard Löwe Luchs Narwal Orca Otter Panda Pelikan Pinguin Puma Reiher Schwan
        Tiger Tukan Wombat
    """,
    "fr": """
        Aigle Alpaga Bison Castor Chamois Colibri Condor Cygne Dauphin Écureuil Élan Faucon Fennec Gecko
        Guépard Hérisson Héron Hibou Ibis Jaguar Koala Léopard Lion Lynx Narval Ocelot Panda Pélican Puma
        Renard Tigre Toucan Wombat
    """,
    "es": """
        Bisonte Búho Canguro Castor Cisne Colibrí Cóndor Delfín Erizo Gorrión Guepardo Halcón Ibis Jaguar
        Jilguero Koala Lémur León Leopardo Lince Narval Ocelote Panda Pelícano Pingüino Puma Quetzal
        Ruiseñor Salmón Tigre Tucán
    """,
    "ru": """
        Барс Барсук Беркут Бизон Волк Гепард Дельфин Ёжик Енот Журавль Зубр Кит Кондор Лебедь Лев Леопард
        Лис Медведь Нарвал Орёл Пеликан Пингвин Снегирь Соболь Сокол Соловей Стриж Тигр Тукан Филин Ягуар
        Ястреб
    """,
}
_FEMININE_ANIMALS = {
    "de": """
        Amsel Antilope Eule Forelle Gazelle Lerche Libelle Möwe Robbe Schwalbe
    """,
    "fr": """
        Abeille Alouette Antilope Cigale Colombe Hermine Libellule Loutre Luciole Mésange Panthère
    """,
    "es": """
        Abeja Águila Alondra Alpaca Ardilla Cebra Gacela Garza Gaviota Libélula Nutria Pantera
    """,
    "ru": """
        Антилопа Белка Зебра Иволга Коала Косатка Куница Ласточка Лиса Панда Пантера Пума Пчела Рысь Синица
        Сова
    """,
}
_NEUTER_ANIMALS = {"de": "Alpaka Känguru Rentier Zebra"}
_NUMBERS = [number for number in range(2, 1000) if not re.search("69|88|228|420|666", str(number))]


def generated_name(chance: Random, language: str | None = None) -> str:
    """In the page's language, unless the code of another is given."""
    return f"{chance.choice(word_pairs(language or active_language()))} {chance.choice(_NUMBERS)}"


def generated_animal(chance: Random, language: str | None = None) -> str:
    return chance.choice(_animals(language or active_language()))[0]


@cache
def word_pairs(language: str) -> list[str]:
    return [
        _paired(adjective, animal, gender, language)
        for adjective in _ADJECTIVES[language].split()
        for animal, gender in _animals(language)
    ]


def _animals(language: str) -> list[tuple[str, int]]:
    lists = {_MASCULINE: _MASCULINE_ANIMALS, _FEMININE: _FEMININE_ANIMALS, _NEUTER: _NEUTER_ANIMALS}
    return [(animal, gender) for gender, each in lists.items() for animal in each.get(language, "").split()]


def _paired(adjective: str, animal: str, gender: int, language: str) -> str:
    match language:
        case "de":
            return f"{adjective}{('er', 'e', 'es')[gender]} {animal}"
        case "fr" | "es":
            return f"{animal} {adjective.split('/')[-1 if gender == _FEMININE else 0]}"
        case "ru" if gender == _FEMININE:
            return f"{adjective[:-2]}ая {animal}"
        case _:
            return f"{adjective} {animal}"
