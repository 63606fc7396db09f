import re
import subprocess
import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.setup.processes import CHECKOUT, needs_posix


def test_every_dependency_is_pinned_at_a_version_it_allows():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
    groups = project["dependency-groups"]
    wanted = {
        "serve": project["project"]["dependencies"] + groups["build"],
        "postgres": project["project"]["optional-dependencies"]["postgres"],
        "test": groups["test"],
        "lint": groups["lint"],
    }
    for name, lines in wanted.items():
        pins = re.findall(r"^([\w-]+)==(\S+)", (CHECKOUT / "requirements" / f"{name}.txt").read_text(), re.M)
        for requirement in map(Requirement, lines):
            versions = [
                version for package, version in pins if package == canonicalize_name(requirement.name)
            ]
            assert any(requirement.specifier.filter(versions)), f"{requirement}: run scripts/pin-requirements"


def test_the_pins_name_no_download_address():
    for path in (CHECKOUT / "requirements").iterdir():
        assert "://" not in path.read_text()


@needs_posix
def test_without_python_the_start_script_says_what_to_install(tmp_path):
    (tmp_path / "dirname").symlink_to("/usr/bin/dirname")
    result = subprocess.run(
        [CHECKOUT / "scripts" / "serve"], env={"PATH": str(tmp_path)}, capture_output=True, text=True
    )
    assert result.returncode == 1
    assert "needs Python 3.11 to " in result.stderr
