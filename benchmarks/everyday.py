"""The everyday cases: short texts that any reader finds easy. They are model-labelled."""

import runpy

from training.data import DATA

CHECK = DATA.parent / "everyday" / "check.py"

if __name__ == "__main__":
    runpy.run_path(str(CHECK), run_name="__main__")
