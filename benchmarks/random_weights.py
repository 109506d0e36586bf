"""Language models of the real sizes with random weights. They serve for time and memory only."""

from pathlib import Path

import torch
from transformers import EsmConfig, EsmModel, T5Config, T5EncoderModel

from benchmarks.common import SCRATCH
from rhizoflow.io.files.atomic import creating_folder
from tests.support import make_tiny_esm, make_tiny_t5


def random_prott5() -> Path:
    """In the layout of Rostlab's encoder: float16 in `pytorch_model.bin`, and `spiece.model`."""
    folder = SCRATCH / "random-prott5"
    if not folder.exists():
        with creating_folder(folder) as scratch:
            (make_tiny_t5(scratch) / "model.safetensors").unlink()
            sizes = {"d_model": 1024, "d_ff": 16_384, "num_layers": 24, "num_heads": 32}
            config = T5Config(vocab_size=128, d_kv=128, **sizes)
            model = T5EncoderModel._from_config(config, dtype=torch.float16)
            config.save_pretrained(scratch)
            torch.save(model.half().state_dict(), scratch / "pytorch_model.bin")
    return folder


def random_esm_650m() -> Path:
    folder = SCRATCH / "random-esm-650m"
    if not folder.exists():
        with creating_folder(folder) as scratch:
            config = EsmConfig.from_pretrained(
                make_tiny_esm(scratch, layers=33),
                hidden_size=1280,
                intermediate_size=5120,
                num_attention_heads=20,
                initializer_range=0.02,
            )
            EsmModel(config, add_pooling_layer=False).save_pretrained(scratch)
    return folder
