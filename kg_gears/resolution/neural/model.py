"""A trained model's folder: its files, their checksums, and its calibration."""

from __future__ import annotations

import hashlib
import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from kg_gears.errors import ModelError
from kg_gears.resources import MODELS

SHIPPED = MODELS / "gears-neural"
FORMAT = 1
MANIFEST, ENCODER, SCORER, TOKENIZER = "manifest.json", "encoder.onnx", "scorer.npz", "tokenizer.json"


class Curve(NamedTuple):
    """Maps the model's probability to the share that is right: Platt's line between log odds, under a ceiling.

    However sure the model is, some answers fail on a wrong parse.
    """

    slope: float = 1.0
    intercept: float = 0.0
    ceiling: float = 1.0

    def __call__(self, probability: float) -> float:
        return self.ceiling * (1 + math.tanh((self.slope * _log_odds(probability) + self.intercept) / 2)) / 2


def _log_odds(probability: float) -> float:
    bounded = min(max(probability, 1e-4), 1 - 1e-4)
    return math.log(bounded / (1 - bounded))


@dataclass(frozen=True)
class Model:
    """`curves` has one for pronouns and one for noun phrases."""

    folder: Path
    checksums: dict[str, str]
    curves: dict[str, Curve]

    def file(self, name: str) -> Path:
        """One of its files, which is checked first: a damaged one could give wrong answers without failing."""
        path = self.folder / name
        try:
            intact = checksum(path) == self.checksums[name]
        except OSError as error:
            raise _unusable(path, error.strerror or str(error)) from error
        if not intact:
            raise _unusable(path, f"its checksum is not the one in {MANIFEST}")
        return path

    def save(self) -> None:
        content = {"format": FORMAT, "checksums": self.checksums, "curves": self.curves}
        (self.folder / MANIFEST).write_text(json.dumps(content, indent=1) + "\n", "utf-8")


def read(folder: Path) -> Model:
    path = folder / MANIFEST
    try:
        content = json.loads(path.read_bytes())
        if content["format"] > FORMAT:
            raise ModelError(f"The model in {folder} was made by a newer kg-gears. Upgrade, or train it again.")
        checksums = {name: content["checksums"][name] for name in (ENCODER, SCORER, TOKENIZER)}
        return Model(folder, checksums, {name: Curve(*line) for name, line in content["curves"].items()})
    except OSError as error:
        raise _unusable(path, error.strerror or str(error)) from error
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise _unusable(path, f"it is damaged ({error!r})") from error


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _unusable(path: Path, cause: str) -> ModelError:
    fix = "Install kg-gears again" if path.parent == SHIPPED else "Give --model the whole folder that training wrote"
    return ModelError(f"The model file {path} cannot be used: {cause}. {fix}, or choose --resolver gears.")
