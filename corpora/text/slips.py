"""Slips of grammar and typing that show in the print alone, as in stories that nobody has edited."""

import re

from corpora.text.languages import ENGLISH, Language

_IN_ANY_LANGUAGE = re.compile(
    r"""
      [!?]{2} | \.\. | … | [!?][.,] | \.[”"]\.          # Stops piled up, or trailing off.
    | (\w)\1\1\1 | [ ][’'][ ]?s\b
    | \b(?!(?:nous|vous|die|das|der|sie|had|that|very)\b)(\w+)[ ]\2\b
    """,
    re.VERBOSE,
)
_IN_ENGLISH = re.compile(
    r"""
      \bi\b | [ ][!?;:] | (?<!Mr)(?<!Mrs)\.[ ][a-z] | ,[ ](?:He|She|They|It|The|But|And)\b
    | \ba[ ](?!one|once|eu|ewe)[aeio] | \ban[ ][b-df-gj-np-tv-z]
    | \b(?:dont|didnt|doesnt|cant|wont|couldnt|wasnt|isnt|alot|its[ ](?:a|the|not))\b
    | \b(?:[Tt]hey|[Ww]e|[Yy]ou)[ ](?:was|is|has)\b | \b(?:[Hh]e|[Ss]he)[ ](?:are|don[’']t)\b
    | \b(?:did|could|would)(?:[ ]not|n[’']t)[ ](?:\w{3,}[^e]ed|went|came|saw|knew|had|got|took)\b
    | (?:^|[.!?][ ])\w+(?:[ ]\w+){0,3}:[ ][A-Z]        # A label, or a speaker's name.
    | \bmore[ ](?:better|bigger|faster|happier)\b | \beveryday[,.!]
    | [ ][’'](?:em|im|ere|e)\b | \b(?:th|tha|an|o|\w+in)[’'](?!\w)   # Dialect.
    """,
    re.VERBOSE,
)


def has_a_slip(printed: str, language: Language) -> bool:
    return bool(_IN_ANY_LANGUAGE.search(printed) or (language is ENGLISH and _IN_ENGLISH.search(printed)))
