"""GPT-2's files, as published."""

from corpora.machines.download import ModelFile, ModelFiles

MERGES = ModelFile("merges.txt", 456_318, "1ce1664773c50f3e0cc8842619a93edc4624525b728b188a9e0be33b7726adc5")
VOCABULARY = ModelFile(
    "vocab.json", 1_042_301, "196139668be63f3b5d6574427317ae82f612a97c5d1cdaf36ed2256dbf636783"
)
WEIGHTS = ModelFile(
    "model.safetensors", 548_105_171, "248dfc3911869ec493c76e65bf2fcf7f615828b0254c12b473182f0f81d3a707"
)
FILES = ModelFiles(
    "GPT-2",
    "openai-community/gpt2",
    "607a30d783dfa663caf39e06633721c8d4cfcd7e",
    (MERGES, VOCABULARY, WEIGHTS),
)
