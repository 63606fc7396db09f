"""Have a release fill a data directory, and keep it in releases/ for test_upgrade.py.

    .venv/bin/python -m tests.upgrade.record_release COMMIT

The release runs on its own pinned packages. For a later one, first bring filling.py and load_passages.py
up to date with it, adding whatever it newly stores. What is already in releases/ is never made again.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from tests.support.live_site import LiveSite
from tests.upgrade.filling import fill

HERE = Path(__file__).resolve().parent
# A cluster suits only one version of PostgreSQL, so the backup stands for it. Static files are remade.
LEFT_OUT = ("postgres", "static")


def install(commit, checkout):
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", HERE.parents[1], checkout], check=True)
    subprocess.run(["git", "-C", checkout, "checkout", "--quiet", commit], check=True)
    subprocess.run([checkout / "scripts" / "serve", "--help"], check=True, stdout=subprocess.DEVNULL)
    return checkout / ".venv" / "bin" / "python"


def record(python, data, kept):
    command = (python, "-P", "-m", "guessgame")
    # The first release has no --no-library. A folder that lacks the archives keeps any release offline.
    environment = {"GUESSGAME_TIME_ZONE": "UTC", "GUESSGAME_LIBRARY_DIR": str(HERE)}
    site = LiveSite(data, library=True, command=command, environment=environment)

    def run(*arguments):
        return subprocess.check_output(arguments, env=site.environment, text=True).strip()

    run(python, "-P", HERE / "load_passages.py")
    with site:
        noted = fill(site.start().url, invite=lambda role: run(*command, f"{role}-link"))
        kept.mkdir()
        run(*command, "backup", kept / "backup.zip")
    noted["cluster_layout"] = sorted(path.name for path in (data / "postgres").iterdir())
    (kept / "record.json").write_text(json.dumps(noted, ensure_ascii=False) + "\n", "utf-8")
    with ZipFile(kept / "files.zip", "w", ZIP_DEFLATED) as archive:
        for path in sorted(data.rglob("*")):
            name = path.relative_to(data)
            if path.is_file() and not name.parts[0].startswith(LEFT_OUT):
                archive.write(path, name)


if __name__ == "__main__":
    (commit,) = sys.argv[1:]
    for variable in ("PYTHONPATH", "DATABASE_URL", "GUESSGAME_SECRET_KEY"):
        os.environ.pop(variable, None)
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch).chmod(0o755)
        record(install(commit, Path(scratch, "release")), Path(scratch, "data"), HERE / "releases" / commit)
