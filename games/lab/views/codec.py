"""Be the codec: what a message costs, its real bytes, and the way back."""

from bisect import bisect
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import floatformat
from django.utils.http import urlencode
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from corpora.errors import Refusal
from corpora.machines.interface import Predictor
from corpora.machines.registry import LETTER_NGRAMS, MACHINES
from corpora.starter.ngrams import starter_ngram
from corpora.text.folding import fold
from corpora.text.languages import ENGLISH
from corpora.text.rudeness import is_rude, with_rude_words_starred
from games.accounts.queries import current_player
from games.lab.maths.codec import code_bits, decode, encode, length_bytes
from games.lab.queries.priced_messages import (
    Price,
    PricedMessage,
    latest_round_message,
    open_message,
    typed_message,
)
from games.lab.views.access import needs_ngrams, not_mid_round
from games.play.actions.exposure import expose
from games.play.tags.figures import Tile, in_words
from games.rules.mode import Mode
from games.shared.wording import worded

MAX_SYMBOLS = 200
MAX_BYTES = 2 * MAX_SYMBOLS + 8  # No symbol costs more than 16 bits.

_CODERS = [(key, machine.name) for key, machine in LETTER_NGRAMS.items()]
_STRONGEST_CODER = list(LETTER_NGRAMS)[-1]


class CodecForm(forms.Form):
    text = forms.CharField(
        required=False,
        max_length=MAX_SYMBOLS,
        error_messages={
            "max_length": format_lazy(
                gettext_lazy("Keep the message to {most} characters."), most=MAX_SYMBOLS
            )
        },
    )
    coder = forms.ChoiceField(required=False, choices=_CODERS)
    decoder = forms.ChoiceField(required=False, choices=_CODERS)
    code = forms.CharField(required=False)
    # The passage that the bytes were made from, since another may be on offer by now.
    sent = forms.CharField(required=False, strip=False, max_length=MAX_SYMBOLS)

    def clean_text(self) -> str:
        typed = self.cleaned_data["text"]
        folded = fold(typed, ENGLISH).strip()
        if typed and not folded:
            raise forms.ValidationError(_("The machines know only a to z and the space. Type some letters."))
        if any(map(str.isnumeric, typed)):
            # Translators: The machines read English, so "seven" stays as it is.
            raise forms.ValidationError(_("The machines know no digits. Write numbers as words, like seven."))
        if len(folded) > MAX_SYMBOLS:
            raise forms.ValidationError(
                _("Spelled in a to z, that is more than {most} letters.").format(most=MAX_SYMBOLS)
            )
        if is_rude(folded):
            raise forms.ValidationError(_("This page may be on a classroom wall. Try another message."))
        return folded

    def clean_sent(self) -> str:
        folded = fold(self.cleaned_data["sent"], ENGLISH)[:MAX_SYMBOLS]
        return "" if is_rude(folded) else folded

    def clean_code(self) -> bytes:
        try:
            coded = bytes.fromhex(self.cleaned_data["code"])
        except ValueError:
            raise forms.ValidationError(_("Write each byte as two of 0–9 and a–f, like 3c a7.")) from None
        if len(coded) > MAX_BYTES:
            raise forms.ValidationError(_("Keep it to {most} bytes.").format(most=MAX_BYTES))
        return coded


@require_safe
@not_mid_round
@needs_ngrams
def codec(request: HttpRequest) -> HttpResponse:
    form = CodecForm(request.GET)
    form.is_valid()  # A refused field is shown with its reason, and the rest of the page still works.
    chosen = form.cleaned_data
    typed = chosen.get("text", "")
    coder = chosen.get("coder") or _STRONGEST_CODER
    decoder = chosen.get("decoder") or coder
    context = {"form": form, "typed": typed, "coders": _CODERS, "max_symbols": MAX_SYMBOLS}
    context["is_respelled"] = bool(typed) and typed != request.GET["text"].strip().lower()
    if message := _message(request, typed, chosen.get("sent", "")):
        state = {"text": request.GET["text"]} if typed else {"sent": message.text}
        context |= {"state": state, "same_message": urlencode(state)}
        coded = encode(_ngram(coder), message.text)
        context |= _priced(message) | _packed(message.text, coder, coded)
        if "code" in form.errors:
            context |= {"decoder": decoder, "received": request.GET["code"][: 3 * MAX_BYTES]}
        else:
            context |= _unpacked(message.text, decoder, chosen["code"] or coded)
    return render(request, "lab/codec.html", context)


def _message(request: HttpRequest, typed: str, sent: str) -> PricedMessage | None:
    if typed:
        return typed_message(typed)
    player = current_player(request)
    message = (latest_round_message(player.pk) if player else None) or open_message()
    if sent and not (message and message.text == sent):
        return typed_message(sent)
    if player and message and message.passage:
        expose([player.pk], [message.passage.pk])
    return message


def _ngram(key: str) -> Predictor:
    return starter_ngram(LETTER_NGRAMS[key].order)


def _priced(message: PricedMessage) -> dict[str, Any]:
    def tiles(price: Price) -> dict[str, Any]:
        marked = (
            Tile(symbol, 1, floatformat(bits, 1), bisect(Mode.heat_steps_bits, bits))
            for symbol, bits in zip(message.text, price.bits, strict=True)
        )
        return in_words(marked, ENGLISH.code)

    prices = message.prices
    rows = [(price, round(100 * price.total_bits / prices[0].total_bits), tiles(price)) for price in prices]
    return {"message": message, "rows": rows, "featured": message.featured}


def _packed(text: str, coder: str, coded: bytes) -> dict[str, Any]:
    heading = len(length_bytes(len(text)))
    damaged = bytearray(coded)
    # A byte's first bit, since the last byte ends in padding.
    damaged[min((heading + len(coded)) // 2, len(coded) - 1)] ^= 0x80
    return {
        "coder": MACHINES[coder],
        "code_bits": sum(code_bits(_ngram(coder), text)),
        "bytes": [(f"{byte:02x}", f"{byte:08b}", place < heading) for place, byte in enumerate(coded)],
        "heading_bytes": heading,
        "damaged": damaged.hex(" "),
    }


def _unpacked(sent: str, decoder: str, coded: bytes) -> dict[str, Any]:
    context = {"decoder": decoder, "received": coded.hex(" ")}
    try:
        text = decode(_ngram(decoder), coded, MAX_SYMBOLS)
    except Refusal as error:
        return context | {"undecodable": worded(error)}
    differences = (place for place, pair in enumerate(zip(sent, text, strict=False)) if pair[0] != pair[1])
    agreed = next(differences, min(len(sent), len(text)))
    shown = text if text == sent else with_rude_words_starred(text)
    return context | {"is_intact": text == sent, "agreed": shown[:agreed], "strayed": shown[agreed:]}
