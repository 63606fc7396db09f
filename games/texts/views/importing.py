"""Bringing a text in, and waiting while another process reads it."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import RequestDataTooBig
from django.forms import Form
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST, require_safe

from corpora.imports.actions import forget_import, queue_import
from corpora.imports.queries import importer_has_stalled, own_imports
from corpora.marks import translatable
from corpora.models import Import
from corpora.reading.refusal import MAX_FILE_BYTES
from games.accounts.access import teacher
from games.shared.explaining import explained_on
from games.shared.wording import worded
from games.texts.views.forms import MAX_FILE_MB, TOO_LARGE, TOO_MUCH_PASTED, ImportForm, PassageForm

_FORM_OVERHEAD_BYTES = 10_000
_STALLED = translatable(
    "This site is not reading imports just now. This will carry on once the site’s operator restarts it."
)


# The check is made below. Made first, it would parse the whole upload.
@csrf_exempt
def new_import(request: HttpRequest) -> HttpResponse:
    teacher(request)
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and int(length) > MAX_FILE_BYTES + _FORM_OVERHEAD_BYTES:
        return _refuse_size(request, str(TOO_LARGE))
    try:
        form = ImportForm(request.POST, request.FILES) if request.method == "POST" else None
    except RequestDataTooBig:
        return _refuse_size(request, str(TOO_MUCH_PASTED))
    initial = {"language": request.GET["language"]} if "language" in request.GET else {}
    return _import_page(request, form or ImportForm(initial=initial))


@csrf_protect
def _import_page(request: HttpRequest, form: ImportForm) -> HttpResponse:
    if form.is_valid():
        file, pasted = form.cleaned_data["file"], form.cleaned_data["pasted"]
        name, content = (file.name, file.read()) if file else (_("Pasted text"), pasted.encode())
        return _queue(request, form, name, content, is_typed=not file)
    return _form_page(request, form)


def write(request: HttpRequest) -> HttpResponse:
    teacher(request)
    form = PassageForm(request.POST or None)
    if form.is_valid():
        return _queue(request, form, _("My passage"), form.cleaned_data["text"].encode(), is_typed=True)
    return _form_page(request, form)


@require_safe
def watch(request: HttpRequest, import_id: UUID) -> HttpResponse:
    queued = own_imports(teacher(request).pk).filter(pk=import_id).first()
    if queued is None:
        return redirect("texts")
    if not queued.is_over:
        return render(request, "texts/progress.html", {"import": queued, "step": _step_of(queued)})
    if queued.is_typed and not queued.corpus:
        return _form_page(request, _as_typed(queued), queued)
    forget_import(queued)
    if queued.corpus:
        if queued.message:
            messages.info(request, worded(queued.why_not))
        return redirect(queued.corpus)
    messages.error(
        request, _("{file}: {problem}").format(file=queued.file_name, problem=worded(queued.why_not))
    )
    return redirect(reverse("new-import", query={"language": queued.language}))


@require_safe
def progress(request: HttpRequest, import_id: UUID) -> HttpResponse:
    queued = get_object_or_404(own_imports(teacher(request).pk), pk=import_id)
    return JsonResponse({"is_over": queued.is_over, "step": _step_of(queued), "percent": queued.percent})


@require_POST
def cancel(request: HttpRequest, import_id: UUID) -> HttpResponse:
    if queued := own_imports(teacher(request).pk).filter(pk=import_id).first():
        forget_import(queued)
    return redirect("texts")


def _step_of(queued: Import) -> str:
    return worded(_STALLED) if importer_has_stalled() else f"{worded(queued.step)}…"


def _queue(request: HttpRequest, form: Form, name: str, content: bytes, is_typed: bool) -> HttpResponse:
    me, fields = teacher(request).pk, form.cleaned_data
    lead_in, in_place_of = fields.get("lead_in"), fields["in_place_of"]
    with explained_on(form):
        return redirect(queue_import(me, fields["language"], name, content, lead_in, is_typed, in_place_of))
    return _form_page(request, form)


def _as_typed(refused: Import) -> Form:
    text = bytes(refused.content).decode()
    fields = {"language": refused.language, "in_place_of": refused.pk}
    if refused.lead_in is None:
        return ImportForm(initial=fields | {"pasted": text})
    return PassageForm(initial=fields | {"lead_in": refused.lead_in, "text": text})


def _form_page(
    request: HttpRequest, form: Form, refused: Import | None = None, status: int = 200
) -> HttpResponse:
    template = "texts/import.html" if isinstance(form, ImportForm) else "texts/write.html"
    return render(request, template, {"form": form, "refused": refused, "max_mb": MAX_FILE_MB}, status=status)


def _refuse_size(request: HttpRequest, message: str) -> HttpResponse:
    messages.error(request, message)
    return _form_page(request, ImportForm(), status=413)
