"""Replaces a file so that a reader, or a crash, sees all of the old one or all of the new."""

from __future__ import annotations

import filecmp
import os
import secrets
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import IO


def replace(path: Path, write: Callable[[IO[bytes]], object], *, dry_run: bool) -> bool:
    """Tells whether the content differs. If it does not, the file is left alone, its date included."""
    folder = Path(tempfile.gettempdir()) if dry_run else path.parent
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / f".kg-gears-{secrets.token_hex(8)}.tmp"
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            elif dry_run:
                draft.chmod(0o600)
            write(file)
            file.flush()
            os.fsync(file.fileno())
        differs = not (path.exists() and filecmp.cmp(path, draft, shallow=False))
        if differs and not dry_run:
            draft.replace(path)
        return differs
    finally:
        draft.unlink(missing_ok=True)
