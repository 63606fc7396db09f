"""Whether a passage makes sense to someone who has read nothing before it. It needs only the passage."""

import re
from collections import Counter

from corpora.text.cold_cues import CUES, FEMALES, GROUPS, MALES
from corpora.text.folding import fold
from corpora.text.languages import ENGLISH, Language
from corpora.text.passages import CutPassage
from corpora.text.reading_age import SENTENCE_END
from corpora.text.verdicts import was_found
from corpora.text.word_frequency import UNLISTED, printed_words, rank

QUOTATION = re.compile(r"“[^“”]*”|„[^„“]*“|«[^«»]*»|\"[^\"]*\"|(?<!\w)[‘'](?=\w).*?[,.!?][’'](?!\w)")

_STRAY_SPEECH = re.compile(r"[\"“”„«»]|[.!?…:] [—–]")
_MOST_SPEECHES = 3
_MOST_NAMES = 4
_SHORTEST_OPENING = 4  # Words. A first sentence with fewer answers something.
_WORDS_BEFORE_A_PRONOUN = 7
_WORDS_THAT_POINT_BACK = 10  # Further on, "this" or "again" mostly points within the sentence.
_LIST = re.compile(r"(?:, [^\s,.]+(?: [^\s,.]+)?(?=,)){4}")
_NO_NAME = re.compile(r"\w+(?:ly|ing|ed)")
_HE = frozenset({"he", "him", "his", "himself", "hes", "hed"})
_SHE = frozenset({"she", "her", "hers", "herself", "shes"})
_PLURAL = re.compile(r"(?!(?:always|perhaps|sometimes|towards|does|this|thus)$)\w{2,}[^sui]s")
# In "Asha looked at him" or "Asha took it", the first words have named nothing for the pronoun to mean.
_EARLY_OBJECT = re.compile(
    r"(?:(?!(?:and|who|that|which|when|because|but|if|so|as)\b)[\w’']+ ){1,7}(?:him|them|it)\b"
)


def stands_alone(cut: CutPassage, language: Language) -> bool:
    if was_found("unclear", cut):
        return False
    return was_found("best", cut) or cold_fault(cut.printed.strip(), language) is None


def cold_fault(printed: str, language: Language) -> str | None:
    """The first thing found that would puzzle or bore a newcomer."""
    cues = CUES[language.code]
    first_sentence = SENTENCE_END.split(printed, maxsplit=1)[0]
    opening = _after(cues.time_steps, fold(first_sentence, language).split())
    if not printed.lstrip("¿¡")[:1].isupper() or len(opening) < _SHORTEST_OPENING:
        return "opens in mid-conversation"
    if _STRAY_SPEECH.search(QUOTATION.sub("", printed)) or len(QUOTATION.findall(printed)) > _MOST_SPEECHES:
        return "speech with no clear speaker"
    is_fresh = _after(cues.fresh_starts, opening) != opening
    opening = _after(cues.fresh_starts, opening)
    if not is_fresh and not cues.replies.isdisjoint(_phrases_at(opening, 0)):
        return "carries on from something"
    if any(not cues.pointers.isdisjoint(_phrases_at(opening, at)) for at in range(_WORDS_THAT_POINT_BACK)):
        return "points back"
    is_stray_object = language is ENGLISH and not is_fresh and _EARLY_OBJECT.match(printed)
    if is_stray_object or _has_a_stray_pronoun(printed, opening, language):
        return "unexplained pronoun"
    if len(names_in(printed, language)) > _MOST_NAMES:
        return "too many names"
    if _LIST.search(printed) or _repeats_itself(fold(printed, language).split()):
        return "list or repetition"
    return None


def names_in(printed: str, language: Language) -> set[str]:
    """Each run of capitalised words is one name, known by its last word."""
    if not language.capitals_mark_names:
        return set()
    words, named = _words_and_names(printed, language)
    return {
        word.removesuffix("s")
        for word, is_name, goes_on in zip(words, named, [*named[1:], False], strict=True)
        if is_name and not goes_on
    }


def _words_and_names(printed: str, language: Language) -> tuple[list[str], list[bool]]:
    """The folded words, and whether each looks like a name."""
    words, named = [], []
    for sentence in re.split(r"[“\"«]|(?<!Mr)(?<!Mrs)(?<!Dr)[.!?…:]", printed):
        for index, word in enumerate(printed_words(sentence, language)):
            words.append(fold(word, language))
            is_capitalised = word[0].isupper() and word[:2] not in ("I", "I’", "I'")
            may_open = rank(word, language) != UNLISTED or bool(_NO_NAME.fullmatch(word))
            named.append(is_capitalised and not (index == 0 and may_open))
    return words, named


def _phrases_at(words: list[str], at: int) -> set[str]:
    return {" ".join(words[at : at + length]) for length in (1, 2, 3)}


def _after(starts: frozenset[str], words: list[str]) -> list[str]:
    """The words, less the longest of these phrases that they start with."""
    return words[max((len(start.split()) for start in starts & _phrases_at(words, 0)), default=0) :]


def _has_a_stray_pronoun(printed: str, opening: list[str], language: Language) -> bool:
    pronouns = CUES[language.code].pronouns
    if language is ENGLISH:
        return _means_nobody(printed, pronouns)
    early = opening[:_WORDS_BEFORE_A_PRONOUN]
    names = names_in(printed, language)
    first = next((word for word in early if word in pronouns or word.removesuffix("s") in names), None)
    return first in pronouns


def _means_nobody(printed: str, pronouns: frozenset[str]) -> bool:
    """Whether an English pronoun comes before anyone whom it could mean. One name serves for one sex."""
    words, named = _words_and_names(printed, ENGLISH)
    names: set[str] = set()
    explained: set[frozenset[str]] = set()
    they = pronouns - _HE - _SHE
    for before, word, is_name in zip(["", *words], words, named, strict=False):
        if word in pronouns:
            kind = next(kind for kind in (_HE, _SHE, they) if word in kind)
            if kind not in explained and len(names) <= (1 if kind is they else len(explained - {they})):
                return True
            explained.add(kind)
            continue
        nouns = {word, word.removesuffix("s")}
        explained.update(kind for kind, meant in ((_HE, MALES), (_SHE, FEMALES)) if nouns & meant)
        if word in GROUPS or _PLURAL.fullmatch(word):
            explained.add(they)
        if is_name and before not in ("in", "at", "on"):
            names.add(word.removesuffix("s"))
    return False


def _repeats_itself(words: list[str]) -> bool:
    triples = Counter(zip(words, words[1:], words[2:], strict=False))
    return triples.total() - len(triples) > 2


def starts_in_mid_story(printed: str, language: Language) -> bool:
    """With "suddenly" or "the next day". That can be clear, but is seldom the best of starts."""
    words = fold(printed, language).split()
    return _after(CUES[language.code].time_steps, words) != words
