"""The weights that ship with the package."""

from pathlib import Path

BUILTIN_MODEL = Path(__file__).parent / "builtin"
LINKER_MODEL = Path(__file__).parent / "linker"
