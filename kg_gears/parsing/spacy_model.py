"""Finds spaCy's English model, and fetches the default one on first use."""

from __future__ import annotations

import importlib.util
import logging
import subprocess
import sys
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from kg_gears.errors import ModelError

DEFAULT = "en_core_web_md"
_FOLDER = f"{DEFAULT}-3.8.0"
_ARCHIVE = f"noarch/spacy-model-{_FOLDER}-pyhd8ed1ab_0.conda"
_SHA256 = "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c"
# Run in a process of its own, because rattler's threads can abort the interpreter as it exits.
_FETCH = """
import asyncio, os, sys
from rattler import Channel, Client
from rattler.package_streaming import download_and_extract
archive, sha256, folder = sys.argv[1:]
async def fetch():
    url = Channel("conda-forge").base_url + archive
    await download_and_extract(Client(timeout=600), url, folder, bytes.fromhex(sha256))
asyncio.run(fetch())
os._exit(0)
"""

log = logging.getLogger(__name__)


def identity(model: str) -> str:
    """The model's name and version, the same wherever it lies and before it is fetched."""
    if model == DEFAULT:
        return _FOLDER
    return (locate(model) / "meta.json").read_text("utf-8")


def locate(model: str) -> Path:
    """The folder of a model given as a folder or as an installed package; the default one is fetched if need be."""
    spec = importlib.util.find_spec(model) if model.isidentifier() else None
    package = Path(spec.origin).parent if spec and spec.origin else Path(model)
    for config in (package / "config.cfg", *package.glob("*/config.cfg")):
        if config.is_file():
            return config.parent
    if model != DEFAULT:
        raise ModelError(
            f"The spaCy model {model!r} is neither a model folder nor an installed package. "
            f"Give its folder, or install it with: python -m spacy download {Path(model).name}"
        )
    cached = user_cache_path("kg-gears") / _FOLDER
    if not cached.is_dir():
        _fetch(cached)
    return cached


def _fetch(destination: Path) -> None:
    from filelock import FileLock

    advice = f"Try again online, or run `python -m spacy download {DEFAULT}`, or give its folder with --spacy-model."
    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        # Every worker comes here at once, and all but the first find it done.
        with FileLock(f"{destination}.lock"), tempfile.TemporaryDirectory(dir=destination.parent) as scratch:
            if destination.is_dir():
                return
            log.info("Fetching spaCy's English model (33 MB, once) into %s", destination.parent)
            command = [sys.executable, "-c", _FETCH, _ARCHIVE, _SHA256, scratch]
            done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, check=False)
            if done.returncode:
                cause = done.stderr.strip().rpartition("\n")[2]
                raise ModelError(f"spaCy's English model could not be fetched: {cause}. {advice}")
            next(Path(scratch).glob(f"**/{_FOLDER}/config.cfg")).parent.rename(destination)
    except OSError as error:
        raise ModelError(f"spaCy's English model could not be saved: {error}. {advice}") from error
