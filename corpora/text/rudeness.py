"""Obscenity and slurs, in prose, in single words and in the names that players choose."""

import re
from functools import cache

from anyascii import anyascii
from glin_profanity import Filter

from corpora.text.folding import fold
from corpora.text.languages import ENGLISH, RUSSIAN, SPACE, Language

# glin-profanity lists these, but they are nearly always innocent.
_INNOCENT = {
    *("bareback", "bastinado", "bondage", "bs", "domination", "escort", "fingering", "grope", "hoe", "mf"),
    *("scat", "skeet", "snatch", "xx"),
    *("big black", "girl on", "hard core", "make me come", "taste my", "tied up", "tongue in a"),
}
_MISSING = """
    arse bellend bugger chink coolie dago damn damned darkey darky dickhead dyke fag goddamn golliwog gook
    hitler injun jap kkk mulatto nazi negress piss prick redskin spaz squaw wanker whore wog wop
"""
# The same two corrections for the other languages, folded. Their words take too many endings to list.
_INNOCENT_ABROAD = {
    "de": "bonze fratze kimme lummel lümmel mopse mose mufti nackt rosette schiesser vogeln",
    "fr": """baiser bander bitte bosser bourre bourree cailler chatte drague folle gerbe gueule jouir pedale
        ramoner suce tanche trique veuve""",
    "es": "asesinato asno concha cono drogas heroina infierno maciza martillo racista trio",
    "ru": "бардак бугор какая-разница хапать хрен фига голый обнаженный",
}
_RUDE_FORMS = {
    "de": r"""\w*(?:schei(?:ß|ss)|arschl|fotze|wichs|nigger|schwuchtel)\w* | (?:ge|ver)?fick\w* | [aä]rsche?s?
        | huren?(?:s[oö]hn\w*)? | nutten | schlampen | neger\w* | kanaken | zigeuner\w*
        | judens[aä]u\w* | saujude\w* | polacke\w* | spasti?s? | beschissen\w*""",
    "fr": r"""(?:em)?merd\w+ | encul\w+ | putains? | putes | salop(?:es|ards?|eries?) | salauds
        | conn(?:ard|asse|erie)s? | cons | culs | niquer? | foutue?s? | negre(?:s|sses?) | negrillons?
        | bougnoules? | youpin\w* | bicots? | chinetoques? | pedes | gouines | bordels""",
    "es": r"""put(?:[ao]s?|adas?) | mierdas | jod(?:er|e|id[ao]s?|ete) | cabron(?:es|as?) | coños | cojon\w+
        | maric(?:as|ones) | culos | ching(?:ar|ad[ao]s?) | pendej[ao]s? | sudacas? | negratas? | rameras
        | prostitutas | foll(?:ando|ad[ao]s?) | pollas?""",
    "ru": r"""(?:на|по|о|а|ни|за|до)?ху[йяеёию]\w* | \w*пизд\w* | бля(?:[дт]\w*)? | муд(?:ак|ил)\w*
        | (?:за|на|по|вы|у|до|про|пере|долбо|\w+ъ)?[её]б(?:[аеёилнуы]\w*)? | говн\w+ | дерьм\w+ | жоп\w+
        | сук(?:а|и|е|ой|ин\w*) | шлюх\w* | пид[оа]р\w* | жид(?:а|у|ы|ом|ов\w*|ам\w*)? | хач(?:и|ей|ик\w*)?
        | черножоп\w+ | черномаз\w+ | ниггер\w* | залуп\w+ | г[ао]ндон\w*""",
}

# No ordinary name holds one of these, outside the exceptions below.
_RUDE_INSIDE_A_NAME = re.compile(
    "f+u+c+k|fvck|phuck|s+h+i+t|c+u+n+t|b+i+t+c+h|n+i+g+g+(?:e+r|a)|fagg?ot|whore|slut|wank|twat|penis|vagina"
    "|dildo|porn|hitler|asshole|arsehole|bastard|blowjob|handjob|jizz|retard|rapist|bollock|molest|pa?edophil"
)
_INNOCENT_INSIDE_A_NAME = re.compile(
    "scunthorpe|penistone|therapist|swank|atwat|[aeiou]shit(?:a|o)|shitt?ake|shital|kshit|[hn][ai]r?shit"
    "|(?:white|sweet|salt|light)water|nightwatch|porn(?:chai|thip|tip)|(?:siri|supa|natta)porn|[su]porn(?:y|aya)"
)
# Given names and surnames that the word list, or a plural of it, would refuse.
_REAL_NAMES = {
    "butts",
    "coons",
    "cumming",
    "cummings",
    "dyke",
    "dykes",
    "hooker",
    "lolita",
    "shota",
    "therapist",
}
_REAL_NAMES_ABROAD = re.compile(
    r"(?i)\b(?:peter|fanny|wanke|wankel|marica|сем[её]н|шит(?:ов|иков)а?|хачик)\b"
)
_RUDE_INSIDE_A_NAME_ABROAD = {
    "de": r"arschloch|hurensohn|fotze|wichser|schei(?:ß|ss)|schlampe|schwuchtel|missgeburt|siegheil",
    "fr": r"encul[eé]|connard|connasse|salope|putain|merde|couille|niqueta|filsdepute|\b(?:fdp|ntm)\b",
    "es": r"gilipoll|mierda|hij[oa](?:de)?puta|putamadre|maricon|pendej|cabron|chupapoll|\bhdp\b",
    "ru": r"пизд|хуй|ху[её]с|бля[дт]|мудак|долбо[её]б|залуп|пид[оа]р|говн|жоп[аыу]|гитлер",
}
_RUSSIAN_IN_LATIN = re.compile(
    r"blya[dt]|pizd|pid[oa]ra?s|mudak|dolbo[jy]?[eo]b|\b(?:suka|cyka|pidor|nahu[ijy])\b"
)
_DOUBLES_OF_CYRILLIC = str.maketrans("abcekmopxy036@", "авсекморхуозба")
# Shorter rude words hide in Cassie and Hancock, so they count only when run together with words like these.
_NAME_FILLERS = """
    a bad bag big boy butt dumb eat face fat girl hate head hole hot huge i im kick king kiss lick licker
    lil little lord love lover man master me mr mrs my of small smart sucker super the tiny u ur wipe x xx
    you your
"""
_DIGITS_AS_LETTERS = (str.maketrans("0134578@$!", "oieastbasi"), str.maketrans("0134569@$!", "oleasggasi"))
_ELISION = re.compile(r"['’](?<=\b[cdjlmnstCDJLMNST].)(?=[^\W\d]{2})")
_NAME_WORD_BREAK = re.compile(r"(?<=[a-zа-яё])(?=[A-ZА-ЯЁ])")


def is_rude(text: str, language: Language = ENGLISH) -> bool:
    """Whether the text has a rude word or phrase. Only whole words count."""
    return is_rude_when_folded(fold(without_elisions(text), language), language)


def without_elisions(text: str) -> str:
    """Folding drops apostrophes, which would hide a French word behind its article."""
    return _ELISION.sub(SPACE, text)


def is_rude_when_folded(folded: str, language: Language) -> bool:
    words = folded.split()
    phrases = _rude_phrases(language)
    padded = f" {SPACE.join(words)} "
    if any(f" {phrase} " in padded for word in phrases.keys() & words for phrase in phrases[word]):
        return True
    return language.code in _RUDE_FORMS and bool(_rude_forms(language.code).search(padded))


def with_rude_words_starred(folded: str, language: Language = ENGLISH) -> str:
    """For text that a machine made up. Its length is kept, and words run together count."""
    words = ["*" * len(word) if is_rude_name(word) else word for word in folded.split(SPACE)]
    for size in range(1, len(words) + 1):
        if not is_rude_when_folded(SPACE.join(words), language):
            break
        for first in range(len(words) - size + 1):
            phrase = words[first : first + size]
            if is_rude_when_folded(SPACE.join(phrase), language):
                words[first : first + size] = ["*" * len(word) for word in phrase]
    return SPACE.join(words)


def is_rude_name(name: str, language: Language = ENGLISH) -> bool:
    """Whether a name is rude in English or the language, even run together or with digits for its letters."""
    name = _REAL_NAMES_ABROAD.sub(SPACE, name)
    return _is_rude_english_name(name) or (language != ENGLISH and _is_rude_name_abroad(name, language))


def _is_rude_name_abroad(name: str, language: Language) -> bool:
    spaced = without_elisions(_NAME_WORD_BREAK.sub(SPACE, name))
    tables = (_DOUBLES_OF_CYRILLIC,) if language == RUSSIAN else _DIGITS_AS_LETTERS
    inside = _RUDE_INSIDE_A_NAME_ABROAD[language.code]
    typed = {name.lower(), spaced.lower()}
    spellings = typed | {form.translate(table) for form in typed for table in tables}
    for spelling in spellings:
        folded = fold(spelling, language).strip()
        for form in (folded, _with_scraps_joined(folded)):
            if is_rude_when_folded(form, language) or re.search(inside, form):
                return True
    return language == RUSSIAN and bool(_RUSSIAN_IN_LATIN.search(fold(spaced, ENGLISH)))


def _with_scraps_joined(folded: str) -> str:
    """Only scraps, as in "f u c k": joining whole names would find a word in "Ash Italy"."""
    return re.sub(r"(?<!\w{3}) (?=\w{1,3}\b)|(?<=\b\w) ", "", folded)


def _is_rude_english_name(name: str) -> bool:
    if "\N{REVERSED HAND WITH MIDDLE FINGER EXTENDED}" in name:
        return True
    plain = anyascii(name)
    spellings = {plain, *(plain.translate(digits) for digits in _DIGITS_AS_LETTERS)}
    # Digits at the end are more often a year than letters: "Sam455" is harmless.
    if re.search(r"\d{3}$", plain) and not re.search(r"(?i)(?<![a-z])[a-z]{1,2}\d{3}$", plain):
        return _is_rude_english_name(plain.rstrip("0123456789"))
    return any(_is_rude_spelling(spelling) for spelling in spellings)


def _is_rude_spelling(spelling: str) -> bool:
    words = [word for word in fold(spelling, ENGLISH).split() if word not in _REAL_NAMES]
    humps = fold(_NAME_WORD_BREAK.sub(SPACE, spelling), ENGLISH).split()
    joined = _with_scraps_joined(SPACE.join(words)).split()
    return is_rude_when_folded(SPACE.join(hump for hump in humps if hump not in _REAL_NAMES), ENGLISH) or any(
        _RUDE_INSIDE_A_NAME.search(_INNOCENT_INSIDE_A_NAME.sub(SPACE, word))
        or _run_together().fullmatch(word)
        for word in (*words, *joined)
    )


@cache
def _rude_phrases(language: Language) -> dict[str, set[str]]:
    """Folded words and phrases by their first word.

    The library's own matcher would take ten seconds over the starter texts, so only its list is used.
    """
    listed: set[str] = Filter({"languages": [language.name.lower()]}).words
    if language == ENGLISH:
        listed = {*listed, *_MISSING.split()} - _INNOCENT
        listed |= {entry + ("es" if entry.endswith(("s", "ch", "ro")) else "s") for entry in listed}
        listed |= {entry[:-1] + "ies" for entry in listed if entry.endswith("y")}
    innocent = {entry.replace("-", SPACE) for entry in _INNOCENT_ABROAD.get(language.code, "").split()}
    phrases: dict[str, set[str]] = {}
    for entry in listed:
        # Russian is also listed with Latin doubles for its letters, which would fold to scraps.
        is_disguised = "a" not in language.alphabet and re.search("[a-z]", entry.lower())
        if is_disguised or fold(entry, language) in innocent:
            continue
        is_plainly_spelled = re.fullmatch(r"(?:[^\W\d]|[ '-])+", entry)  # "$hit" would fold to "hit".
        if is_plainly_spelled and (words := fold(entry, language).split()):
            phrases.setdefault(words[0], set()).add(SPACE.join(words))
    return phrases


@cache
def _rude_forms(language_code: str) -> re.Pattern[str]:
    return re.compile(f"[ ](?:{_RUDE_FORMS[language_code]})[ ]", re.VERBOSE)


@cache
def _run_together() -> re.Pattern[str]:
    rude = "|".join(
        phrase.replace(SPACE, "") for group in _rude_phrases(ENGLISH).values() for phrase in group
    )
    # A lone letter beside a rude word is more likely a name than a sentence.
    fillers = "|".join(_NAME_FILLERS.split())
    long_fillers = "|".join(filler for filler in _NAME_FILLERS.split() if len(filler) > 1)
    return re.compile(f"(?:(?:{fillers}){{2,4}}|{long_fillers})?(?:{rude}){{1,2}}(?:{long_fillers}){{0,3}}")
