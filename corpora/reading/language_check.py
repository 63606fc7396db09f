"""Tells which language a book or a sentence is in, by its commonest words."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from corpora.errors import Refusal
from corpora.marks import translatable
from corpora.reading.refusal import marked
from corpora.reading.typography import WORD
from corpora.text.languages import LANGUAGES, Language

# With the neighbours that would otherwise pass for one of ours.
_LISTS = {  # Not translated.
    translatable(
        "English"
    ): """the and of to a in that it is was he she you i for with as his her had not but at on be
        they this have from are were we by or which an no so me will all said my there what their can""",
    translatable(
        "German"
    ): """der die das und in zu den nicht von sie ist des sich mit dem er es ein ich auf so eine auch
        als an nach wie im für aber war was hatte ihm noch nur du wir einen am man um aus wenn ihr""",
    translatable(
        "French"
    ): """le la les de des du et un une à il elle en que qui dans ne pas se ce sur au pour par avec
        son sa ses est était je vous nous on mais plus lui l d qu s n a y me tu comme ils cette avait""",
    translatable(
        "Spanish"
    ): """el la los las de del y que en un una a no se por con su sus para es al lo como más pero le
        me mi yo era ya muy había cuando sin qué o si tu te este esta todo dijo está ha él ella""",
    translatable(
        "Russian"
    ): """и в не на что с он она я как а то это по но к у его из за от все так же было был была ее её
        о ты мы вы они бы когда только уже еще ещё для или если ему мне меня""",
    translatable(
        "Italian"
    ): """il la le di del della e che in un una a non si per con è al lo come più ma mi io era gli i
        da nel alla sono ha questo anche se l d suo sua aveva dei""",
    translatable(
        "Portuguese"
    ): """o a os as de do da dos das e que em um uma não se por com seu sua para é ao como mais mas
        me eu era no na ele ela foi muito já quando""",
    translatable(
        "Dutch"
    ): """de het een en van in dat die is niet te hij zij ze ik op met voor was zijn er maar aan om ook
        als dan had naar bij nog uit je""",
    translatable(
        "Ukrainian"
    ): """і й в у не на що з він вона я як а та це по але до його від за все так же було був була її
        ти ми ви вони коли тільки вже ще для""",
    translatable(
        "Bulgarian"
    ): """и в не на че с той тя аз като а това по но към от за се да е са ще си беше го му който
        които със във""",
    translatable(
        "Polish"
    ): "i w nie na że z się do to jest jak a o ale po co tak za od go był była jego już tylko przez",
    translatable(
        "Latin"
    ): "et in est non ad ut cum quod qui quae sed ex de a ab se esse sunt atque per si enim aut etiam",
}
COMMON_WORDS = {name: frozenset(words.split()) for name, words in _LISTS.items()}
_ANY_COMMON = frozenset().union(*COMMON_WORDS.values())
_SAMPLE_CHARACTERS = 200_000
_LEAST_SHARE = 0.12  # Prose has a quarter to a half of its words on its language's list.
_FEWEST_WORDS = 30


def check_language(paragraphs: Sequence[str], language: Language) -> None:
    step = sum(map(len, paragraphs)) // _SAMPLE_CHARACTERS + 1
    sample = " ".join(paragraphs[::step])[: 2 * _SAMPLE_CHARACTERS].lower()
    words = Counter(WORD.findall(sample))
    hits = {name: sum(words[word] for word in common) for name, common in COMMON_WORDS.items()}
    likeliest = max(hits, key=lambda name: (hits[name], name == language.name))
    enough = _LEAST_SHARE * words.total()
    if not words or (hits[language.name] >= max(enough, 0.85 * hits[likeliest])):
        return
    chosen = marked(language.name)
    if hits[likeliest] >= max(enough, 4):
        if any(each.name == likeliest for each in LANGUAGES.values()):
            # Translators: Both are names of languages, which cannot be declined.
            raise Refusal(
                "This text looks like {likeliest}, not {language}. Change its language and try again.",
                likeliest=marked(likeliest),
                language=chosen,
            )
        # Translators: A language's name, which cannot be declined.
        raise Refusal(
            "This text looks like {likeliest}, which the game cannot be played in.",
            likeliest=marked(likeliest),
        )
    if _script("".join(words)) != _script(language.alphabet):
        raise Refusal(
            "This text is not in the alphabet of the chosen language ({language}).", language=chosen
        )
    if words.total() >= _FEWEST_WORDS:
        raise Refusal("This text has no prose in the chosen language ({language}).", language=chosen)


def is_foreign(text: str, language: Language) -> bool:
    """Whether a sentence or paragraph clearly has more of another language's common words."""
    words = _ANY_COMMON.intersection(WORD.findall(text.lower()))
    own = len(words & COMMON_WORDS[language.name])
    return len(words) > own + 1 and any(len(words & common) > own + 1 for common in COMMON_WORDS.values())


def _script(letters: str) -> str:
    scripts = Counter(unicodedata.name(letter, "unknown").split()[0] for letter in letters[:2000])
    return scripts.most_common(1)[0][0]
