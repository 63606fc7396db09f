"""A fingerprint of the static files, which changes their addresses whenever any of them changes."""

import hashlib
from pathlib import Path


def static_version(static: Path, locale: Path) -> str:
    digest = hashlib.sha256()
    for directory, pattern in ((static, "*"), (locale, "djangojs.mo")):
        for path in sorted(directory.rglob(pattern)):
            if path.is_file():
                digest.update(path.relative_to(directory).as_posix().encode())
                digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:12]
