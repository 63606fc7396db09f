"""Choosing PostgreSQL programs that the cluster's account is able to run."""

import shutil
from pathlib import Path

from corpora.errors import UserError
from guessgame.postgres.account import Account
from guessgame.postgres.installations import Installation, bundle_directory, choose_installation


def reachable_bin_directory(cluster_version: int | None, account: Account, data_directory: Path) -> Path:
    installation = choose_installation(cluster_version)
    directory = installation.bin_directory
    bundle = bundle_directory()
    if bundle and directory.is_relative_to(bundle) and not account.can_reach(directory):
        directory = _copy_bundle(bundle, installation, data_directory)
    if not account.can_reach(directory):
        raise UserError(
            f"PostgreSQL cannot run as root, and other users cannot reach its programs in {directory}. "
            "Install it with the system's package manager, or run the game as an ordinary user."
        )
    return directory


def _copy_bundle(bundle: Path, installation: Installation, data_directory: Path) -> Path:
    """Copy the bundled programs out of root's home, with the libraries that lie beside the package."""
    copy = data_directory / f"postgres-programs-{installation.major_version}"
    if not copy.exists():
        unfinished = copy.with_suffix(".unfinished")
        for source in bundle.parent.glob(f"{bundle.name}*"):
            shutil.copytree(source, unfinished / source.name, dirs_exist_ok=True)
        for path in (unfinished, *unfinished.rglob("*")):
            path.chmod(0o755)
        unfinished.rename(copy)
    return copy / installation.bin_directory.relative_to(bundle.parent)
