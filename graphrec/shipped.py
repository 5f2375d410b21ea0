"""The data folders that ship with graphrec: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "cypher").is_dir() else _PACKAGE.parent

CYPHER = _ROOT / "cypher"
SEED = _ROOT / "seed"
