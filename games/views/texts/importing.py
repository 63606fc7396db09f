"""Bringing a text in, and waiting while another process reads it."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import RequestDataTooBig
from django.forms import Form
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST, require_safe

from corpora.imports.actions import MOST_WAITING_A_TEACHER, forget_import, queue_import
from corpora.imports.queries import importer_has_stalled, own_imports
from corpora.models import Import
from games.views.access import teacher
from games.views.texts.forms import MAX_FILE_MB, TOO_LARGE, TOO_MUCH_PASTED, ImportForm, PassageForm
from guessgame.core.importing.refusal import MAX_FILE_BYTES

_FORM_OVERHEAD_BYTES = 10_000
_STALLED = (
    "This site is not reading imports just now. This will carry on once whoever runs the site restarts it."
)


# The check is made below. Made first, it would parse the whole upload.
@csrf_exempt
def new_import(request: HttpRequest) -> HttpResponse:
    teacher(request)
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and int(length) > MAX_FILE_BYTES + _FORM_OVERHEAD_BYTES:
        return _refuse_size(request, TOO_LARGE)
    try:
        form = ImportForm(request.POST, request.FILES) if request.method == "POST" else None
    except RequestDataTooBig:
        return _refuse_size(request, TOO_MUCH_PASTED)
    return _import_page(request, form or ImportForm(initial={"language": request.GET.get("language")}))


@csrf_protect
def _import_page(request: HttpRequest, form: ImportForm) -> HttpResponse:
    if form.is_valid() and _has_room(request, form):
        file, pasted = form.cleaned_data["file"], form.cleaned_data["pasted"]
        name, content = (file.name, file.read()) if file else ("Pasted text", pasted.encode())
        return redirect(queue_import(teacher(request).pk, form.cleaned_data["language"], name, content))
    return render(request, "texts/import.html", {"form": form, "max_mb": MAX_FILE_MB})


def write(request: HttpRequest) -> HttpResponse:
    me, form = teacher(request), PassageForm(request.POST or None)
    if form.is_valid() and _has_room(request, form):
        language, lead_in, text = (form.cleaned_data[name] for name in ("language", "lead_in", "text"))
        return redirect(queue_import(me.pk, language, "Your passage", text.encode(), lead_in))
    return render(request, "texts/write.html", {"form": form})


@require_safe
@never_cache
def watch(request: HttpRequest, import_id: UUID) -> HttpResponse:
    queued = own_imports(teacher(request).pk).filter(pk=import_id).first()
    if queued is None:
        return redirect("texts")
    if not queued.is_over:
        return render(request, "texts/progress.html", {"import": queued, "step": _step_of(queued)})
    forget_import(queued)
    if queued.corpus:
        if queued.message:
            messages.info(request, queued.message)
        return redirect(queued.corpus)
    messages.error(request, f"{queued.file_name}: {queued.message}")
    return redirect(reverse("new-import", query={"language": queued.language}))


@require_safe
@never_cache
def progress(request: HttpRequest, import_id: UUID) -> HttpResponse:
    queued = get_object_or_404(own_imports(teacher(request).pk), pk=import_id)
    return JsonResponse({"is_over": queued.is_over, "step": _step_of(queued), "percent": queued.percent})


@require_POST
def cancel(request: HttpRequest, import_id: UUID) -> HttpResponse:
    forget_import(get_object_or_404(own_imports(teacher(request).pk), pk=import_id))
    return redirect("texts")


def _step_of(queued: Import) -> str:
    return _STALLED if importer_has_stalled() else f"{queued.step}…"


def _has_room(request: HttpRequest, form: Form) -> bool:
    if own_imports(teacher(request).pk).filter(is_over=False).count() >= MOST_WAITING_A_TEACHER:
        form.add_error(None, f"You have {MOST_WAITING_A_TEACHER} texts being read. Wait for one to finish.")
    return not form.errors


def _refuse_size(request: HttpRequest, message: str) -> HttpResponse:
    messages.error(request, message)
    return render(request, "texts/import.html", {"form": ImportForm(), "max_mb": MAX_FILE_MB}, status=413)
