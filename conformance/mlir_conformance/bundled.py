"""Where the data that ships with the package lies."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries the folders inside the package; a checkout has them at its root.
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent.parent

CASES = _ROOT / "cases"
RUNNERS = _ROOT / "runners"
TEMPLATES = _ROOT / "reports" / "templates"
