"""Runs a trained model's encoder in ONNX Runtime."""

from __future__ import annotations

import os
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from kg_gears.language.words import Word
from kg_gears.resolution.discourse import Phrase
from kg_gears.resolution.neural import model as files
from kg_gears.resolution.neural import pieces

HIDDEN, BILINEAR = 192, 128
# For each phrase, a row as an anaphor and a row as a candidate. Half floats are far finer than the 8-bit encoder.
Encoded = NDArray[np.float16]


class Encoder:
    def __init__(self, model: files.Model) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is on by default, and is read on import.
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = _threads()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self.session = onnxruntime.InferenceSession(model.file(files.ENCODER), options, ["CPUExecutionProvider"])
        self.cutter = pieces.Cutter(model.file(files.TOKENIZER))

    def encode(self, sentences: Sequence[list[Word]], phrases: Sequence[list[Phrase]]) -> Encoded:
        """The phrases of one part of a text, which are given by sentence."""
        cut = self.cutter.cut(sentences, phrases)
        encoded = np.empty((len(cut.anchors), 2, HIDDEN + BILINEAR), np.float16)
        for start, stop in pieces.chunks(cut):
            inside = (start <= cut.anchors) & (cut.anchors < stop)
            if inside.any():
                inputs = {"ids": cut.marked(start, stop), "anchors": cut.anchors[inside] - start + 1}
                encoded[inside] = np.stack(self.session.run(None, inputs), axis=1)
        return encoded


def _threads() -> int:
    """ONNX Runtime counts the machine's cores, even those that this process may not use. Zero leaves it to choose."""
    chosen = os.environ.get("OMP_NUM_THREADS", "")
    if chosen.isdigit():
        return int(chosen)
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 0
    return allowed if allowed != os.cpu_count() else 0
