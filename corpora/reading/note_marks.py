"""Takes out the marks that point to notes. An editor's "[he]" or "walk[s]" is left to spoil its sentence."""

import re

_RAISED = "¹²³⁰⁴-⁹†‡"
_STOPS = ".,;:!?”’»"
_NUMBERS = r"\^?\d{1,3}(?:[ ]?[,–-][ ]?\d{1,3}){0,9}"
_WORDED = r"""(?i: (?:note|nb|n|fn|pg|page|p|anm|nota|прим)\.?[ ]?\d{1,4} | sic | edit | \w+[ ]needed
    | (?:by[ ])?(?:whom?|when|where|which|why)\?
    | réf\.[ ]\w+ | cita[ ]requerida | источник[ ]не[^\]]{1,30} )"""
_CERTAIN = rf"(?:{_NUMBERS}|{_WORDED}|\*)"
# Each choice starts at a mark and looks behind, which is several times quicker than starting at a letter.
_MARK = re.compile(
    rf"""
    \[ (?:
        (?:(?<=[{_STOPS})\]]\[)|(?<=[\w.,!?]"\[)) \w[^\[\]]{{0,60}}      # Only a mark is set tight to a stop.
      | (?<=\w\w\[) [abcA-Z]
      | (?<=\S\[) {_CERTAIN}
    ) \] (?::[ \u200a]?\d{{1,4}}(?:–\d{{1,4}})?(?![ ][a-z]))? (?!\w)    # Wikipedia adds a page.
    | [ ]\[ (?<!\b(?:in|by|of|to)[ ]\[) (?<!\b[Ss]ee[ ]\[) {_CERTAIN} \] (?!\w)
    | [{_RAISED}] (?:(?<=[{_STOPS}].)|(?<=[^\W\d]{{4}}.)) [{_RAISED}]{{0,8}} (?!\w)  # Not in "km²".
    | \* (?<=[{_STOPS}]\*) \*{{0,2}} (?=[ ]|$)
    | [\d(] (?:(?<=[a-zа-я]{{4}}[.!?].)|(?<=[.!?][”’»].)) \d{{0,2}} (?<=\d) \)? (?=[ ][^\Wa-zа-я\d]|$)
    """,
    re.VERBOSE,
)


def without_note_marks(text: str) -> str:
    return _MARK.sub("", text)
