"""Fetches a pretrained RoBERTa encoder from Hugging Face, under this project's names for its weights."""

from __future__ import annotations

import re
from pathlib import Path

from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor

DEFAULT = "distilbert/distilroberta-base"
_PARTS = {
    "attention.self.query": "query",
    "attention.self.key": "key",
    "attention.self.value": "value",
    "attention.output.dense": "mix",
    "attention.output.LayerNorm": "mix_norm",
    "intermediate.dense": "widen",
    "output.dense": "narrow",
    "output.LayerNorm": "norm",
}
# RoBERTa numbers positions from its padding index plus one.
_FIRST_POSITION = 2


def fetch(name: str) -> tuple[dict[str, Tensor], Path]:
    """The weights, and the tokenizer's file."""
    stored = load_file(hf_hub_download(name, "model.safetensors"))
    weights = renamed({key.removeprefix("roberta."): tensor for key, tensor in stored.items()})
    return weights, Path(hf_hub_download(name, "tokenizer.json"))


def renamed(stored: dict[str, Tensor]) -> dict[str, Tensor]:
    segment = stored["embeddings.token_type_embeddings.weight"][0]
    weights = {
        "encoder.words.weight": stored["embeddings.word_embeddings.weight"],
        "encoder.positions.weight": stored["embeddings.position_embeddings.weight"][_FIRST_POSITION:] + segment,
        "encoder.norm.weight": stored["embeddings.LayerNorm.weight"],
        "encoder.norm.bias": stored["embeddings.LayerNorm.bias"],
    }
    for key, tensor in stored.items():
        if found := re.fullmatch(r"encoder\.layer\.(\d+)\.(.+)\.(weight|bias)", key):
            weights[f"encoder.layers.{found[1]}.{_PARTS[found[2]]}.{found[3]}"] = tensor
    return weights
