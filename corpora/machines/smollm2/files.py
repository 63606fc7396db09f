"""SmolLM2-360M's files, as published."""

from corpora.machines.download import ModelFile, ModelFiles

VOCABULARY = ModelFile(
    "vocab.json", 800_662, "82b84012e3add4d01d12ba14442026e49b8cbbaead1f79ecf3d919784f82dc79"
)
WEIGHTS = ModelFile(
    "model.safetensors", 723_674_912, "7aaff6661428bed033abba9522bec81938678642cca3181fe752b6ca9e1e540f"
)
FILES = ModelFiles(
    "SmolLM2",
    "HuggingFaceTB/SmolLM2-360M",
    "f8027fd0eaeea54caa13c31d31b9fdc459c38b49",
    (VOCABULARY, WEIGHTS),
)
