"""A model's forward passes made by `transformers`, for the beam to drive in place of the project's own."""

import time

import numpy as np
import torch
from torch.nn.functional import pad
from transformers import AutoConfig, AutoModelForCausalLM, DynamicCache, GenerationConfig

from corpora.machines.transformer.network import Context


class TorchNetwork:
    """Only the time inside the model is counted, and not that spent gathering its keys and values."""

    def __init__(self, files, folder, dtype):
        torch.set_num_threads(1)
        config = AutoConfig.from_pretrained(files.repository, revision=files.revision)
        self.model = AutoModelForCausalLM.from_pretrained(
            folder, config=config, generation_config=GenerationConfig(), dtype=getattr(torch, dtype)
        )
        self.seconds = 0

    @torch.inference_mode()
    def forward(self, steps):
        """Continuations make one batch. Each new text is read alone, so that none is padded."""
        continuing = [number for number, step in enumerate(steps) if step.context.tokens]
        batches = [[number] for number in range(len(steps)) if number not in continuing]
        results = {}
        for batch in filter(None, [*batches, continuing]):
            results.update(zip(batch, self._batch([steps[number] for number in batch]), strict=True))
        contexts, logits = zip(*(results[number] for number in range(len(steps))), strict=True)
        return list(contexts), np.stack(logits)

    def _batch(self, steps):
        tokens = torch.tensor([step.new_tokens for step in steps])
        known = torch.tensor([[len(step.context.tokens)] for step in steps])
        longest, new = int(known.max()), tokens.shape[1]
        cache = DynamicCache()
        if longest:
            pasts = [torch.cat(step.context.keys_and_values, dim=-2) for step in steps]
            padded = torch.stack([pad(past, (0, 0, longest - past.shape[-2], 0)) for past in pasts], dim=2)
            for layer, (keys, values) in enumerate(padded):
                cache.update(keys, values, layer)
        began = time.process_time()
        logits = self.model(
            tokens,
            attention_mask=torch.arange(longest + new) >= longest - known,
            position_ids=known + torch.arange(new),
            past_key_values=cache,
            logits_to_keep=1,
        ).logits
        self.seconds += time.process_time() - began
        added = torch.stack(
            [torch.stack([layer.keys[:, :, -new:], layer.values[:, :, -new:]]) for layer in cache.layers]
        )  # [layers, 2, steps, key heads, new, head width]
        for number, (context, new_tokens) in enumerate(steps):
            longer = Context(context.tokens + new_tokens, (*context.keys_and_values, added[:, :, number]))
            yield longer, logits[number, -1].float().numpy()
