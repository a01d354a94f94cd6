"""Reading users' text files, and writing files so that none is ever seen half written."""

import json
import os
import shutil
import uuid
from pathlib import Path

from .errors import Problem, UserError

SIZE_LIMIT = 64 << 20


def read_text(path: Path, shown: str = "") -> str:
    """UTF-8 or UTF-16, without BOM, with plain line ends."""
    shown = shown or str(path)
    try:
        if path.stat().st_size > SIZE_LIMIT:
            raise UserError(Problem(f"larger than the limit of {SIZE_LIMIT >> 20} MB", "split it", shown))
        data = path.read_bytes()
        return data.decode(json.detect_encoding(data)).replace("\r\n", "\n").replace("\r", "\n")
    except OSError as error:
        raise UserError(Problem(f"cannot be read: {error.strerror}", file=shown)) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UserError(Problem(f"not {error.encoding} text", "save it as UTF-8", shown, line)) from None


def write_atomically(path: Path, content: str | bytes) -> None:
    """An existing file keeps its permissions, and a symbolic link stays one."""
    target = path.resolve()
    partial = target.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(content.encode() if isinstance(content, str) else content)
            if target.exists():
                shutil.copymode(target, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(Problem(f"cannot be written: {error.strerror}", file=str(path))) from None


def shown_path(path: Path) -> str:
    """Relative to the working folder, so that results hold no path of the machine."""
    return os.path.relpath(path)
