"""Runs a trained model: the encoder in ONNX Runtime, and the pair scorer in NumPy."""

from __future__ import annotations

import os

import numpy as np
from numpy.typing import NDArray

from kg_gears.resolution.discourse import Discourse
from kg_gears.resolution.neural import model as files
from kg_gears.resolution.neural import pieces
from kg_gears.resolution.neural.features import Pairs

HIDDEN, BILINEAR = 192, 128
# The two answers that precede the candidates.
NOTHING, DUMMY = 0, 1
Floats = NDArray[np.float32]


class Scorer:
    def __init__(self, model: files.Model) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is on by default, and is read on import.
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = _threads()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self.session = onnxruntime.InferenceSession(model.file(files.ENCODER), options, ["CPUExecutionProvider"])
        self.cutter = pieces.Cutter(model.file(files.TOKENIZER))
        with np.load(model.file(files.SCORER)) as weights:
            self.table, self.pair, self.alone = (weights[name] for name in ("table", "pair", "alone"))


class Reading:
    """Scores the pairs of one text, in reading order. A chunk is encoded only when some pair needs it."""

    def __init__(self, scorer: Scorer, discourse: Discourse) -> None:
        self._scorer = scorer
        self._pieces = scorer.cutter.cut(discourse)
        self._chunks = list(pieces.chunks(self._pieces))
        self._chunk_of = np.searchsorted([stop for _, stop in self._chunks], self._pieces.anchors, side="right")
        self._encoded: set[int] = set()
        self._as_anaphor, self._as_candidate = np.zeros((2, len(discourse.phrases), HIDDEN + BILINEAR), np.float32)

    def scores(self, pairs: Pairs) -> Floats:
        """A row for each anaphor: NOTHING, DUMMY, then its candidates."""
        needed = self._chunk_of[np.concatenate([pairs.anaphors, pairs.candidates[pairs.valid]])]
        for chunk in set(needed.tolist()) - self._encoded:
            self._encode(chunk)
        scorer, anaphors = self._scorer, self._as_anaphor[pairs.anaphors]
        candidates = self._as_candidate[pairs.candidates]
        base = anaphors[:, :HIDDEN] + scorer.table[pairs.anaphor_features].sum(axis=1)
        hidden = base[:, None] + candidates[..., :HIDDEN]
        for feature in np.moveaxis(pairs.pair_features, -1, 0):
            hidden += scorer.table[feature]
        likeness = np.einsum("ad,acd->ac", anaphors[:, HIDDEN:], candidates[..., HIDDEN:]) / BILINEAR**0.5
        of_pairs = np.where(pairs.valid, np.maximum(hidden, 0, out=hidden) @ scorer.pair + likeness, -np.inf)
        return np.column_stack([np.maximum(base, 0) @ scorer.alone, of_pairs])

    def _encode(self, chunk: int) -> None:
        (start, stop), phrases = self._chunks[chunk], np.flatnonzero(self._chunk_of == chunk)
        inputs = {"ids": self._pieces.marked(start, stop), "anchors": self._pieces.anchors[phrases] - start + 1}
        self._as_anaphor[phrases], self._as_candidate[phrases] = self._scorer.session.run(None, inputs)
        self._encoded.add(chunk)


def _threads() -> int:
    """ONNX Runtime counts the machine's cores, even those that this process may not use. Zero leaves it to choose."""
    chosen = os.environ.get("OMP_NUM_THREADS", "")
    if chosen.isdigit():
        return int(chosen)
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 0
    return allowed if allowed != os.cpu_count() else 0
