"""The benchmarks are run by hand, so nothing else would notice that one has lost an import."""

import pkgutil
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
NEED_TORCH = {"against_torch", "torch_network"}


@pytest.mark.parametrize("package", ["benchmarks", "benchmarks.live", "benchmarks.live.shapes"])
def test_every_benchmark_can_be_imported(package):
    if package != "benchmarks":
        pytest.importorskip("resource")  # They raise the limit on open files, which Windows lacks.
    names = {each.name for each in pkgutil.iter_modules([ROOT / package.replace(".", "/")])} - NEED_TORCH
    assert names and all(import_module(f"{package}.{name}") for name in names)
