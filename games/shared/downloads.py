from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
    "zip": "application/zip",
}


def download(content: bytes, title: str, extension: str) -> HttpResponse:
    filename = f"{slugify(title, allow_unicode=True) or 'report'}.{extension}"
    disposition = content_disposition_header(as_attachment=True, filename=filename)
    return HttpResponse(content, _TYPES[extension], headers={"Content-Disposition": disposition})
